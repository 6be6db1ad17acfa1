import * as E from 'fp-ts/lib/Either.js'
import { type Fields, deepFreeze, isFields, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { compileLabelSelector, matchesSelector } from '../../../../core/objects/selectors.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import type { ApiResponse } from '../../../../core/programs/wire.js'
import { type FieldError, notSupported, quote, required } from '../../contract/field-error.js'
import { specOf, statusOf } from '../../kinds/pod/spec/shapes.js'
import { hasFinished, withCondition } from '../../kinds/pod/status.js'
import type { Draft } from '../../contract/kind-rules.js'
import {
  badRequest,
  conflict,
  notModelled,
  refusal,
  unclassified,
  preconditionFailed,
} from '../../contract/refusal.js'
import { freezeSharing } from '../../storage/sharing.js'
import { checkWriteOptions, readDeleteOptions } from '../../validation/options.js'
import { bindNamespace, receive, structReader } from '../calls/body.js'
import { type Call, callOf, draftOf, existingObject, save } from '../calls/call.js'
import { checkPreconditions, deleteOne } from './delete.js'
import { sentObject, withOwnership } from './edit.js'
import { webhooksOf } from './webhooks.js'
import { replace } from './write.js'

const CREATED: ApiResponse = deepFreeze({
  status: 201,
  body: { kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Success', code: 201 },
})
const BUDGET = { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget' }
const SPENT = { type: 'DisruptionAllowed', status: 'False', reason: 'InsufficientPods' }
const EVICTED = {
  type: 'DisruptionTarget',
  status: 'True',
  reason: 'EvictionByEvictionAPI',
  message: 'Eviction API: evicting',
}

function readAction(call: Call, apiVersion: string, kind: string, struct: string): Draft {
  const body = receive(call.request.body)
  checkWriteOptions('CreateOptions', call.request)
  const reader = structReader(apiVersion, kind, struct)
  const sent = sentObject(call, reader, body)
  bindNamespace(call, sent)
  const webhooks = webhooksOf(call, undefined, reader)
  const action = webhooks.mutate(withOwnership(call, reader, undefined, sent))
  if (action.metadata.name !== call.name)
    throw badRequest(`name in URL does not match name in ${kind} object`)
  webhooks.validate(action)
  return action
}

function targetOf({ target }: Draft): string {
  const { kind = 'Node', name } = target as { kind?: string; name?: string }
  const errors: FieldError[] = []
  if (kind !== 'Node') errors.push(notSupported('target.kind', kind, ['Node', '<empty>']))
  if (!name) errors.push(required('target.name'))
  if (name && errors.length === 0) return name
  const causes = errors.map(({ field, message }) => `${field}: ${message}`).join(', ')
  throw unclassified(errors.length > 1 ? `[${causes}]` : causes)
}

function objectionToBinding(pod: KubeObject, { metadata: sent }: Draft): string | undefined {
  const { name, uid, resourceVersion, deletionTimestamp } = pod.metadata
  const { nodeName, schedulingGates } = specOf(pod)
  if (sent.uid && sent.uid !== uid) return preconditionFailed('UID', sent.uid, uid)
  if (sent.resourceVersion && sent.resourceVersion !== resourceVersion)
    return preconditionFailed('ResourceVersion', sent.resourceVersion, resourceVersion)
  if (deletionTimestamp) return `pod ${name} is being deleted, cannot be assigned to a host`
  if (nodeName) return `pod ${name} is already assigned to node ${quote(nodeName)}`
  return schedulingGates && `pod ${name} has non-empty .spec.schedulingGates`
}

/** Assigns a pod to a node. Nobody owns the change, and it leaves the generation alone. */
function bind(call: Call): ApiResponse {
  const binding = readAction(call, 'v1', 'Binding', 'io.k8s.api.core.v1.Binding')
  const nodeName = targetOf(binding)
  const pod = existingObject(call)
  const objection = objectionToBinding(pod, binding)
  if (objection)
    throw conflict(
      { apiVersion: 'v1', plural: objection.startsWith('pod') ? 'pods/binding' : 'pods' },
      call.name,
      objection,
    )
  const draft = draftOf(pod)
  const { annotations } = binding.metadata
  if (annotations) draft.metadata.annotations = { ...pod.metadata.annotations, ...annotations }
  draft.spec = { ...specOf(pod), nodeName }
  draft.status = withCondition(
    statusOf(pod),
    { type: 'PodScheduled', status: 'True' },
    call.backend.context.now(),
  )
  if (!call.request.dryRun) save(call, freezeSharing(draft, pod))
  return CREATED
}

function budgetOf({ backend, namespace }: Call, pod: KubeObject): KubeObject | undefined {
  const budgets = backend.context.findAll(BUDGET, namespace).filter((budget) => {
    const selector = valueAt(budget, 'spec', 'selector')
    const compiled = isFields(selector) && compileLabelSelector(selector)
    return compiled && E.isRight(compiled) && matchesSelector(compiled.right, pod.metadata.labels)
  })
  if (budgets.length < 2) return budgets[0]
  throw unclassified(
    'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.',
  )
}

/** The budget after it has paid for an eviction, or nothing if the eviction is free. */
function charged(call: Call, pod: KubeObject): KubeObject | undefined {
  const isIdle = hasFinished(pod) || statusOf(pod).phase === 'Pending' || pod.metadata.deletionTimestamp
  const budget = isIdle ? undefined : budgetOf(call, pod)
  if (!budget) return undefined
  const status = budget.status as Fields
  const count = (key: string): number => Number(status[key] ?? 0)
  const healthy = count('currentHealthy')
  const wanted = count('desiredHealthy')
  const allowed = count('disruptionsAllowed')
  const isReady = statusOf(pod).conditions?.some(
    (condition) => condition.type === 'Ready' && condition.status === 'True',
  )
  const sparesUnready =
    valueAt(budget, 'spec', 'unhealthyPodEvictionPolicy') === 'AlwaysAllow' ||
    (healthy >= wanted && wanted > 0)
  if (!isReady && sparesUnready) return undefined
  const isStale = count('observedGeneration') < (budget.metadata.generation ?? 0)
  if (isStale || allowed <= 0) {
    const why = isStale
      ? 'is still being processed by the server.'
      : `needs ${wanted} healthy pods and has ${healthy} currently`
    throw refusal(
      429,
      'TooManyRequests',
      "Cannot evict pod as it would violate the pod's disruption budget.",
      {
        causes: [
          { reason: 'DisruptionBudget', message: `The disruption budget ${budget.metadata.name} ${why}` },
        ],
        ...(isStale && { retryAfterSeconds: 10 }),
      },
    )
  }
  const disruptedPods = {
    ...(status.disruptedPods as Fields),
    [call.name]: formatTime(call.backend.context.now()),
  }
  return { ...budget, status: { ...status, disruptionsAllowed: allowed - 1, disruptedPods } }
}

/** The server writes a budget as a client of itself, so the change has an owner. */
function storeBudget({ backend, namespace }: Call, budget: KubeObject): void {
  const budgets = backend.catalog.find(BUDGET)
  if (!budgets) throw notModelled('an eviction without disruption budgets')
  const { name } = budget.metadata
  const request = { ...BUDGET, namespace, name, subresource: 'status', fieldManager: 'kube-apiserver' }
  const call = callOf(backend, budgets, { ...request, verb: 'update', fieldValidation: 'Ignore' })
  const status = statusOf(budget)
  const spent = { ...SPENT, observedGeneration: status.observedGeneration }
  const isSpent = valueAt(status, 'disruptionsAllowed') === 0
  const body = isSpent ? { ...budget, status: withCondition(status, spent, backend.context.now()) } : budget
  const old = existingObject(call)
  replace(call, withOwnership(call, budgets, old, sentObject(call, budgets, body, old)), old)
}

/** Deletes a pod if its disruption budget allows it. */
function evict(call: Call): ApiResponse {
  const { backend, request } = call
  const eviction = readAction(call, 'policy/v1', 'Eviction', 'io.k8s.api.policy.v1.Eviction')
  const deletion = {
    ...request,
    verb: 'delete' as const,
    subresource: undefined,
    body: eviction.deleteOptions,
  }
  const options = readDeleteOptions(deletion)
  const pod = existingObject(call)
  const budget = charged(call, pod)
  checkPreconditions(call, pod.metadata, options)
  if (options.dryRun) return CREATED
  if (budget) storeBudget(call, budget)
  const marked = freezeSharing(
    { ...pod, status: withCondition(statusOf(pod), EVICTED, backend.context.now()) },
    pod,
  )
  if (marked !== pod) save(call, marked)
  deleteOne({
    ...call,
    exchange: undefined,
    request: { ...deletion, body: { ...(deletion.body as Fields), preconditions: undefined } },
  })
  return CREATED
}

/** The subresources of a pod that are created, by name. */
export const POD_ACTIONS: ReadonlyMap<string, (call: Call) => ApiResponse> = new Map([
  ['binding', bind],
  ['eviction', evict],
])
