import type { NodeSelector, NodeSelectorRequirement, PodSpec } from '../../../core/kinds/index.js'
import type { Node } from '../../../core/nodes/node.js'
import { own } from '../../../core/objects/json/fields.js'
import type { Labels } from '../../../core/objects/object.js'
import { meetsRequirements } from '../../../core/objects/selectors.js'

const meets = (requirements: readonly NodeSelectorRequirement[], labels: Labels | undefined): boolean =>
  meetsRequirements(
    requirements.map(({ key, operator, values = [] }) => ({ key, operator, values })),
    labels,
  )

/** Any one term will do, but an empty one selects nothing. */
export const isSelected = ({ metadata }: Node, selector: NodeSelector | undefined): boolean =>
  selector?.nodeSelectorTerms.some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.length + matchFields.length > 0 &&
      meets(matchExpressions, metadata.labels) &&
      meets(matchFields, { 'metadata.name': metadata.name }),
  ) ?? true

export const meetsNodeSelector = ({ metadata }: Node, { nodeSelector }: PodSpec): boolean =>
  !nodeSelector || Object.entries(nodeSelector).every(([key, value]) => own(metadata.labels, key) === value)

export const requiredNodesOf = ({ affinity }: PodSpec): NodeSelector | undefined =>
  affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution
