import { isFields } from '../../objects/json/fields.js'
import { groupOf, type KubeObject } from '../../objects/object.js'
import { withoutRepeats } from './repeats.js'

/** A Job that deleted itself would be created, and run, again. */
function withoutExpiry(object: KubeObject): KubeObject {
  const { spec } = object
  if (object.kind !== 'Job' || groupOf(object.apiVersion) !== 'batch' || !isFields(spec)) return object
  const { ttlSecondsAfterFinished, ...lasting } = spec
  return ttlSecondsAfterFinished === undefined ? object : { ...object, spec: lasting }
}

/** A cleaned object as any member can be given it. Most objects are returned as they are. */
export const portable = (cleaned: KubeObject): KubeObject => withoutRepeats(withoutExpiry(cleaned))
