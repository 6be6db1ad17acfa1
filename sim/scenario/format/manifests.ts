import { isList, namedObject, type ObjectList } from '../../../core/documents/manifests.js'
import { anything, type Codec, listOf, nonEmptyText, struct } from '../../../core/objects/codecs.js'
import { isFields } from '../../../core/objects/json/fields.js'
import { kindKey, type KubeObject } from '../../../core/objects/object.js'
import { withoutAllocations } from '../../../core/snapshots/cleaning/allocations.js'
import { byShape } from './values.js'

const objectList = struct({ kind: nonEmptyText, items: listOf(anything) }, {}, 'keep')

/** A path is checked when it is read, and a list when it is opened. */
export const manifestSource: Codec<string | KubeObject | ObjectList> = byShape(
  'an object or a path',
  [nonEmptyText, namedObject, objectList],
  (input) => {
    if (typeof input === 'string') return nonEmptyText
    return isList(input) ? anything : isFields(input) ? namedObject : undefined
  },
)

/**
 * An export, known by its uid, holds addresses and selectors that another cluster refuses. Its ports
 * and labels are accepted, so they stay: the metadata, which tells who chose them, is not consulted.
 */
export function applicable(object: KubeObject): KubeObject {
  const { uid, name } = object.metadata
  if (!uid || !object.spec || !['v1/Service', 'batch/v1/Job'].includes(kindKey(object))) return object
  return { ...object, spec: withoutAllocations({ ...object, metadata: { name } }).spec }
}
