import { hasFailedAsJob, hasReported, isHealthy, podCountsOf } from '../model/health.js'
import { groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { numbersIn } from '../model/wording.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'

/** Whether the words say what is wrong with the copy. The first that holds is the one to tell. */
export function tellsAilment(words: string, copy: KubeObject): boolean {
  if (isHealthy(copy)) return false
  if (groupKind(copy) === 'batch/Job') return (hasFailedAsJob(copy) ? /failed/ : /not complete/).test(words)
  if (!hasReported(copy)) return /not reported/.test(words)
  const counts = podCountsOf(copy)
  if (!counts) return /not Ready/.test(words)
  return counts[0] < counts[1] ? jsonEqual(numbersIn(words), counts) : /updated/.test(words)
}
