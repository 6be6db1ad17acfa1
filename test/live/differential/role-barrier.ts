import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { valueAt } from '../../../core/objects/json/fields.js'
import type { Side } from '../../sim/apiserver/recorded/play.js'

const apiVersion = 'rbac.authorization.k8s.io/v1'
const LIMIT_MS = 60_000

/** Returns once the server decides by a new role and binding, and so by every earlier one of their scope. */
async function passBarrier(send: Side['send'], kind: string): Promise<void> {
  const name = `barrier-${randomBytes(4).toString('hex')}`
  const namespace = kind === 'Role' ? 'kube-node-lease' : undefined
  const contents = {
    [kind]: { rules: [{ apiGroups: [''], resources: ['barriers'], verbs: ['pass'] }] },
    [`${kind}Binding`]: { roleRef: { kind, name }, subjects: [{ kind: 'User', name }] },
  }
  const each = (verb: 'create' | 'delete') =>
    Object.entries(contents).map(([kind, content]) =>
      send({
        verb,
        apiVersion,
        kind,
        namespace,
        name,
        body: verb === 'create' ? { metadata: { name }, ...content } : undefined,
      }),
    )
  await Promise.all(each('create'))
  const body = { spec: { user: name, resourceAttributes: { namespace, verb: 'pass', resource: 'barriers' } } }
  const review = {
    verb: 'create',
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SubjectAccessReview',
    body,
  } as const
  for (const deadlineMs = Date.now() + LIMIT_MS; !valueAt((await send(review)).body, 'status', 'allowed');) {
    if (Date.now() > deadlineMs) throw new Error(`a new ${kind} is not in force after ${LIMIT_MS / 1000} s`)
    await sleep(10)
  }
  await Promise.all(each('delete'))
}

/** A real server decides from caches. This sender lets them catch up before a request that depends on them. */
export function withRolesInForce(send: Side['send']): Side['send'] {
  const unsettled = new Set<string>()
  return async (request) => {
    if (request.as || request.kind.endsWith('Review')) {
      await Promise.all([...unsettled].map((kind) => passBarrier(send, kind)))
      unsettled.clear()
    }
    const answer = await send(request)
    if (request.apiVersion === apiVersion && request.verb !== 'get' && answer.status < 300)
      unsettled.add(request.kind.replace('Binding', ''))
    return answer
  }
}
