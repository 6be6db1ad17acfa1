import { isFields, valueAt } from '../objects/json/fields.js'
import type { KubeObject, ManagedFieldsEntry } from '../objects/object.js'
import { FIELD_MANAGER } from './marks.js'

/** A `spec.replicas` that is left to the member, and so is not part of a copy's content or digest. */
export interface LooseCount {
  readonly initial: number
  /** A write lifts a zero of our own to the initial count, since an autoscaler leaves a workload at zero alone. */
  readonly revives?: boolean
  /** Such a zero is reason enough for a write. */
  readonly resumes?: boolean
}

const isOurApply = ({ manager, operation }: ManagedFieldsEntry): boolean =>
  manager === FIELD_MANAGER && operation === 'Apply'

const ownersOfCount = ({ metadata }: KubeObject): readonly ManagedFieldsEntry[] =>
  metadata.managedFields?.filter(({ fieldsV1 }) => valueAt(fieldsV1, 'f:spec', 'f:replicas')) ?? []

/** Whoever scales to zero takes the field from us, so we own a zero only if we applied it. */
const isOurZero = (observed: KubeObject): boolean =>
  valueAt(observed, 'spec', 'replicas') === 0 && ownersOfCount(observed).some(isOurApply)

export const awaitsResumption = (count: LooseCount | undefined, observed: KubeObject): boolean =>
  count?.resumes === true && isOurZero(observed)

/** A loose count is sent until another manager owns it: leaving it out sooner would reset it to 1. */
function countToSend({ initial, revives }: LooseCount, observed?: KubeObject): unknown {
  if (observed === undefined || (revives && isOurZero(observed))) return initial
  if (!ownersOfCount(observed).every(isOurApply)) return undefined
  const running = valueAt(observed, 'spec', 'replicas')
  return running === undefined || (running === 0 && revives) ? initial : running
}

export function withLooseCount(body: KubeObject, count?: LooseCount, observed?: KubeObject): KubeObject {
  const replicas = count && countToSend(count, observed)
  return replicas === undefined
    ? body
    : { ...body, spec: { ...(isFields(body.spec) && body.spec), replicas } }
}
