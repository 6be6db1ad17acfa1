import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import { groupKind, type Kind } from '../../../../core/objects/object.js'
import type { Inspection } from '../../invariant.js'
import { DEFINITION, kindDefinedBy } from './marks.js'

/** Whether a cluster defines the kind and serves no version of it. Its objects are there, and nobody can read them. */
export const hides = (fleet: Inspection, cluster: string, kind: Kind): boolean =>
  fleet
    .list(DEFINITION, { cluster })
    .some(
      (definition) =>
        kindDefinedBy(definition) === groupKind(kind) &&
        !itemsAt(definition.spec, 'versions').some((version) => valueAt(version, 'served')),
    )
