import { describeRef } from '../../objects/object.js'
import { isDifferent } from '../../sync/difference.js'
import { type MemberOutcome, RETRYING } from '../when-to-retry/retries.js'
import { ailmentOf, type Health } from '../which-revision/health.js'

const unavailable = (why: string): Health => ({ state: 'unavailable', why })

/** Whether a member has all of its revision and runs it well, as a pass has left it. */
export function healthAfter({ decision, problems, written }: MemberOutcome): Health {
  const { wanted } = decision.goal
  const [problem] = [...wanted.failures.values(), ...problems.filter(({ reason }) => reason !== RETRYING)]
  if (problem) return unavailable(problem.message)
  if (problems.length > 0) return { state: 'unknown' }
  if (wanted.revision === undefined) return unavailable('it has no revision')
  for (const [identity, copy] of wanted.copies) {
    const object = written?.get(identity) ?? decision.objects?.get(identity)
    // Only a suspended member lacks a copy, or has a hotfix in one, without a problem to show for it.
    const isBehind = object && decision.goal.hold && isDifferent(copy, object)
    const ailment = !object || isBehind ? 'has not been written' : ailmentOf(object)
    if (ailment) return unavailable(`${describeRef(copy.content)} ${ailment}`)
  }
  return { state: 'available' }
}
