import { type Decoded, described, flag, refined, struct } from '../../objects/codecs.js'
import { groupKind } from '../../objects/object.js'
import {
  objectionToSelector,
  type ResourceSelector,
  selectedKind,
  selectedObjects,
} from '../../snapshots/resource-selector.js'

const WRAPPER_KINDS = ['/ConfigMap', '/Secret']

/** A resource selector that may reach beyond the objects which it matches. */
export const PlacementSelector = refined(
  struct(selectedKind, {
    ...selectedObjects,
    withDependencies: described(
      'Adds the ConfigMaps, Secrets, claims and ServiceAccount that their pod templates name.',
      flag,
    ),
    withContents: described('For a Namespace: adds what users have put in it.', flag),
    unwrap: described('For a ConfigMap or Secret: places the manifests in its values in its stead.', flag),
  }),
  (selector) => {
    if (selector.withContents && groupKind(selector) !== '/Namespace')
      return `withContents is for a Namespace, not for ${selector.kind}`
    if (selector.unwrap && !WRAPPER_KINDS.includes(groupKind(selector)))
      return `unwrap is for a ConfigMap or a Secret, not for ${selector.kind}`
    return objectionToSelector(selector)
  },
)
export type PlacementSelector = Decoded<typeof PlacementSelector>

export const isWide = ({ withDependencies, withContents, unwrap }: PlacementSelector): boolean =>
  withDependencies === true || withContents === true || unwrap === true

/** The selector of the objects that it matches itself. */
export const narrowed = ({
  withDependencies,
  withContents,
  unwrap,
  ...rest
}: PlacementSelector): ResourceSelector => rest
