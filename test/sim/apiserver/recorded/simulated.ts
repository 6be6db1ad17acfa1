import { deepFreeze } from '../../../../core/objects/json/fields.js'
import type { ServedKind } from '../../../../core/programs/wire.js'
import { createApiServer } from '../../../../sim/apiserver/server.js'
import { seededRandom } from '../../../../sim/world/random.js'
import { normalise } from './normalise.js'
import { type Side, type Transcript, play } from './play.js'
import type { Sequence } from './sequence.js'

/** A sequence with what a real server made of it. */
export interface Recording extends Sequence, Transcript {
  /** When each step reached the real server, in seconds since the first. */
  readonly seconds: readonly number[]
}

const START_MS = Date.UTC(2040, 0, 1)
const PLACE = { namespace: 'case-00000000', slot: 0 }

const partsOf = (value: unknown): object[] =>
  typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(partsOf)] : []

/** Plays a sequence on a new simulated server, whose clock keeps the pace of the real one's. */
export async function playSimulated(
  sequence: Sequence,
  seconds: readonly number[],
  seed: number = 1,
): Promise<Transcript> {
  let nowMs = START_MS
  const server = createApiServer({
    now: () => nowMs,
    random: seededRandom(seed),
    access: { defaultRoles: sequence.defaultRoles },
  })
  for (const body of sequence.definitions ?? []) {
    const answer = server.handle({ verb: 'create', apiVersion: body.apiVersion, kind: body.kind, body })
    if (answer.status !== 201) throw new Error(`playSimulated: definitions: ${JSON.stringify(answer)}`)
  }
  const answered = new WeakSet<object>()
  const side: Side = {
    async send(request, index) {
      if (index !== undefined) nowMs = START_MS + 1000 * (seconds[index] ?? 0)
      const sent = partsOf(request.body).filter((part) => !answered.has(part))
      const response = server.handle(deepFreeze(request), request.as)
      if (response.status < 300) for (const part of partsOf(response.body)) answered.add(part)
      // The server takes a frozen part for its own, and so for frozen throughout.
      if (sent.some((part) => answered.has(part))) throw new Error('the server kept a part of a body')
      return response
    },
    async history(request) {
      const events: unknown[] = []
      server.watch(request, (event) => events.push(event))()
      return events
    },
    isNamespaced: (kind) => (server.handle({ ...kind, verb: 'discover' }).body as ServedKind).namespaced,
  }
  return normalise(await play(side, sequence, PLACE), sequence, PLACE, START_MS)
}
