import { plansOf, shareIn } from '../model/ledger.js'
import { conditionOf, entryOf, type Placement } from '../model/placement.js'
import { labelsSeen } from '../past/closures.js'
import { guisesOf, mayBeKeptOut, type Step } from '../rollouts/progress-step.js'

/** Only the member's own answer ends a refusal. */
function forgottenRefusal(step: Step): string | undefined {
  const { chronicle, before, after } = step
  const isUnheard = (name: string): boolean =>
    entryOf(after, name)?.state === 'Unreachable' &&
    labelsSeen(chronicle, name).length === 1 &&
    guisesOf(step, name).length === 1 &&
    !mayBeKeptOut(step, name)
  for (const [identity, { refusing }] of plansOf(after)) {
    const name = [...(plansOf(before).get(identity)?.refusing ?? [])].find(
      (each) => !refusing.has(each) && isUnheard(each),
    )
    if (name !== undefined) return `the refusal of ${name} is forgotten while it does not answer`
  }
  return undefined
}

/** A placement that is being deleted still shows its last plan. */
const asksForShares = (placement: Placement): boolean =>
  !placement.metadata.deletionTimestamp &&
  !placement.spec.rollout &&
  conditionOf(placement, 'Scheduled')?.status === 'True'

/** A refusal begins with a failure of the object itself, of its workload or of a read, and with each read that stays refused. */
function untrueRefusal(step: Step): string | undefined {
  const { chronicle, before, after } = step
  const isStarting = /being written$/.test(conditionOf(after, 'Synced')?.message ?? '')
  for (const [identity, { shares = {}, refusing }] of isStarting ? [] : plansOf(after)) {
    const earlier = plansOf(before).get(identity)?.refusing
    for (const { name, reason, message = '' } of after.status?.clusters ?? []) {
      const isNews = reason !== entryOf(before, name)?.reason
      // A message names only the gravest of a member's problems.
      const isAboutData =
        reason === 'WriteRefused' && /ConfigMap \S+\)$/.test(message) && !chronicle.failedBeyondData.has(name)
      const begins = refusing.has(name) && !earlier?.has(name)
      if (begins && guisesOf(step, name).length === 0)
        return `${name} is on record as refusing ${identity}, and is not selected`
      if (begins && reason === 'Retrying' && message.includes('could not list'))
        return `${name} is on record as refusing ${identity}, over one failed read`
      if (begins && isAboutData && isNews)
        return `${name} is on record as refusing ${identity}, and refuses another object`
      const isUnread =
        reason === 'ReadFailed' && isNews && shareIn(shares, name) > 0 && guisesOf(step, name).length > 0
      if (isUnread && !refusing.has(name) && asksForShares(after))
        return `${name} refuses to be read, and is not on record as refusing ${identity}`
    }
  }
  return undefined
}

/** Judges who is on record as refusing a share. */
export const flawInRefusals = (step: Step): string | undefined =>
  forgottenRefusal(step) ?? untrueRefusal(step)
