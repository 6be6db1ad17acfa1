import { describeRef } from '../../objects/object.js'
import { type Change, subjectOf } from '../../sync/changes.js'
import type { Observation } from './observe.js'
import { conflictWith, inProgress, type Problem } from './problems.js'

/** One member after a pass. */
export interface Outcome {
  readonly observation: Observation
  readonly problems: readonly Problem[]
}

export const isWrite = ({ type }: Change): boolean => type === 'create' || type === 'update'

/** What a change that has not been made, or has not finished, means for its member. */
export function problemOf(change: Change): Problem {
  if (change.type === 'conflict') return conflictWith(change.observed)
  const object = describeRef(subjectOf(change))
  if (isWrite(change)) return inProgress('Writing', `${object} is being written`)
  const { finalizers = [] } = change.observed?.metadata ?? {}
  const held =
    change.type === 'terminating' && finalizers.length > 0 ? `, and waits for ${finalizers.join(', ')}` : ''
  return inProgress('Deleting', `${object} is being deleted${held}`)
}

export const unconfirmedDelete = (change: Change): Problem =>
  inProgress(
    'ConfirmingDelete',
    `${describeRef(subjectOf(change))} stays until the hub confirms that it is unwanted`,
  )
