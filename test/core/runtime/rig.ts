import type { Controller } from '../../../core/programs/controller.js'
import { IDENTITY_READ } from '../../../core/runtime/requests/identity.js'
import { Runtime } from '../../../core/runtime/runtime.js'

export const CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' }

export const item = (name, resourceVersion, metadata = {}) => ({
  metadata: {
    name,
    namespace: 'default',
    uid: `uid-${name}`,
    resourceVersion: `${resourceVersion}`,
    ...metadata,
  },
})
export const configMap = (...args: Parameters<typeof item>) => ({ ...CONFIG_MAP, ...item(...args) })
export const page = (items, resourceVersion, metadata = {}) => ({
  status: 200,
  body: { items, metadata: { resourceVersion: `${resourceVersion}`, ...metadata } },
})
export const failure = (status, reason = '') => ({ status, body: { reason, message: `status ${status}` } })

export const identity = (uid) => ({ status: 200, body: { metadata: { uid } } })

/** A bare runtime whose messages the test takes and answers itself. Only who a cluster is gets answered for it. */
export function rig(...controllers: Controller[]) {
  const runtime = new Runtime({ hub: 'hub', controllers, instance: 'test' }, 0)
  const pending = []
  const logs = []
  let nowMs = 0
  const feed = (input) => {
    const asked = []
    for (const output of runtime.step(nowMs, input)) {
      if (output.type === 'log') logs.push(output.entry)
      else if (output.request === IDENTITY_READ) asked.push(output)
      else if (output.type !== 'cancel') pending.push({ ...output, atMs: nowMs })
    }
    for (const { id, cluster } of asked) feed({ type: 'reply', id, value: identity(cluster) })
  }
  const tick = () => {
    nowMs = runtime.nextTickMs()
    feed({ type: 'tick' })
  }
  const pass = (durationMs) => {
    const endMs = nowMs + durationMs
    while (runtime.nextTickMs() <= endMs) tick()
    nowMs = endMs
  }
  /** The next message, letting time pass until there is one. */
  const next = () => {
    while (pending.length === 0 && runtime.nextTickMs() < Infinity) tick()
    const output = pending.shift()
    if (!output) throw new Error('the runtime has nothing more to send')
    return { ...output, reply: (value) => feed({ type: 'reply', id: output.id, value }) }
  }
  /** Answers a list, and returns the watch that follows. */
  const sync = (items, resourceVersion) => {
    next().reply(page(items, resourceVersion))
    return next()
  }
  feed({ type: 'join', cluster: 'hub', labels: {} })
  return { runtime, pending, logs, feed, pass, next, sync, now: () => nowMs }
}
