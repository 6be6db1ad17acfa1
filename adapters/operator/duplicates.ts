import type { DecodeError, Problem } from '../../core/objects/codecs.js'
import { IDENTITY_READ, uidIn, withheldIdentity } from '../../core/runtime/requests/identity.js'
import type { ApiResponse } from '../../core/programs/wire.js'
import type { ClusterClient } from '../kubernetes/cluster-client.js'
import { realClock } from '../kubernetes/real-clock.js'
import type { FleetConfig } from './config.js'

interface Identification {
  /** Names each member that is a cluster which was listed before it. */
  readonly refusal?: DecodeError
  readonly warnings: readonly string[]
}

/** Asks every cluster who it is. One that does not say within the time is left to the runtime. */
export async function findDuplicates(
  config: FleetConfig,
  clients: ReadonlyMap<string, ClusterClient>,
  withinMs: number = Infinity,
): Promise<Identification> {
  const answers = new Map<string, ApiResponse>()
  const asked = [...clients].map(async ([name, client]) =>
    answers.set(name, await client.sendOnce(IDENTITY_READ)),
  )
  await new Promise<void>((resolve) => {
    const cancel = realClock.after(withinMs, resolve)
    void Promise.all(asked).then(cancel).then(resolve)
  })
  const names = new Map<string, string>()
  const problems: Problem[] = []
  const warnings: string[] = []
  for (const [index, { name }] of [config.hub, ...config.members].entries()) {
    const answer = answers.get(name)
    const [uid, warning] = answer ? [uidIn(answer), withheldIdentity(name, answer)] : []
    if (warning) warnings.push(warning)
    if (uid === undefined) continue
    const twin = names.get(uid)
    if (twin === undefined) names.set(uid, `${index === 0 ? 'the hub' : 'member'} ${JSON.stringify(name)}`)
    else {
      const message = `${JSON.stringify(name)} is the same cluster as ${twin}: their kube-system has one uid`
      problems.push({ path: ['members', index - 1, 'context'], message })
    }
  }
  return { refusal: problems.length > 0 ? config.refuse(problems) : undefined, warnings }
}
