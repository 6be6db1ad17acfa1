import { itemsAt, valueAt } from '../../../../core/objects/json/fields.js'
import type { Inspection } from '../../invariant.js'
import { DEFINITION, kindDefinedBy } from './marks.js'

/** The kinds that a cluster defines and serves in no version. Their objects are there, and nobody can read them. */
export const kindsHiddenBy = (fleet: Inspection, cluster: string): string[] =>
  fleet
    .list(DEFINITION, { cluster })
    .filter(({ spec }) => !itemsAt(spec, 'versions').some((version) => valueAt(version, 'served')))
    .map(kindDefinedBy)
