/**
 * Plays a sequence of requests on a real kube-apiserver and on `createApiServer`, each time in a fresh
 * namespace, and compares status, reason, causes, objects with their field ownership, and watch events.
 *
 * To check and keep cases, write a module (anywhere) whose default export is a list of sequences:
 *
 *     const pod = { apiVersion: 'v1', kind: 'Pod' }
 *     export default [{ name: 'a pod keeps its node', steps: [
 *       { ...pod, verb: 'create', body: { metadata: { name: 'a' }, spec: { ... } } },
 *       { ...pod, verb: 'update', name: 'a', edit: { spec: { nodeName: 'b' } } },
 *     ] }]
 *
 * `npm run record:apiserver -- pods.ts` starts a server, prints each disagreement, and writes the real
 * answers to test/sim/apiserver/recorded/fixtures/pods.jsonl, which `npm test` replays without a server.
 * Given such a .jsonl file, it records that again. From code, use `startHarness`.
 *
 * A step is a `ResourceRequest` without a namespace. `edit` sends the object as it was last answered,
 * changed by a merge patch, and `as` names its sender. A sequence may bring CRDs (`definitions`), and may
 * ask for messages and warnings to be compared too (`wording`). Each server fills in these placeholders:
 *
 *     $ns        the namespace; start the name of a cluster-scoped object with it
 *     $uid       of the object that the step names, as last answered
 *     $version   likewise, or the kind's latest if the step names none; $stale is the one before
 *     $continue  the token of the kind's last list
 *     $step      the step's index
 *     $ip $port  a cluster IP and a node port (a number) that no other sequence uses
 */
import { randomBytes } from 'node:crypto'
import { valueAt } from '../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../core/objects/object.js'
import type { ApiResponse } from '../../../core/programs/wire.js'
import { normalise } from '../../sim/apiserver/recorded/normalise.js'
import { type Side, play } from '../../sim/apiserver/recorded/play.js'
import type { Place, Sequence } from '../../sim/apiserver/recorded/sequence.js'
import { type Recording, playSimulated } from '../../sim/apiserver/recorded/simulated.js'
import { rawClient } from '../servers/http-client.js'
import { startRealServers } from '../servers/real-servers.js'
import { type Disagreement, disagreementOf } from './disagreement.js'
import { type RealSide, realSide } from './real-side.js'
import { withRolesInForce } from './role-barrier.js'
import { useSmallServiceRange } from './service-range.js'

export interface Comparison {
  readonly recording: Recording
  readonly disagreement?: Disagreement
  /** The real answers as they came, messages included. */
  readonly raw: readonly ApiResponse[]
}

export interface Harness {
  /**
   * Any number may be asked for at once. `watchSeconds` is how long watches get to deliver; 0 skips them.
   * `seed` decides what the simulator allocates.
   */
  compare(sequence: Sequence, watchSeconds?: number, seed?: number): Promise<Comparison>
  stop(): Promise<void>
}

const SLOTS = 48

/** The second in which the server handled a request: a new ownership record tells, if there is one. */
function secondOf({ body }: ApiResponse, sentMs: number): number {
  const entries = (valueAt(body, 'metadata', 'managedFields') ?? []) as { time?: string }[]
  return Math.floor(Math.max(sentMs, ...entries.map(({ time }) => Date.parse(time ?? '') || 0)) / 1000)
}

/** Frees the addresses and ports for the next sequence. */
async function removeServices(real: RealSide, namespace: string): Promise<void> {
  const services = { apiVersion: 'v1', kind: 'Service', namespace }
  const { body } = await real.send({ ...services, verb: 'list' })
  for (const { metadata } of valueAt(body, 'items') as KubeObject[]) {
    const service = { ...services, name: metadata.name }
    const release = { metadata: { finalizers: null } }
    if (metadata.finalizers) await real.send({ ...service, verb: 'patch', patchType: 'merge', body: release })
    await real.send({ ...service, verb: 'delete' })
  }
}

async function compareAt(
  real: RealSide,
  sequence: Sequence,
  place: Place,
  watchSeconds: number,
  seed: number,
): Promise<Comparison> {
  await Promise.all((sequence.definitions ?? []).map(real.install))
  const startMs = Date.now()
  const seconds: number[] = []
  const send = withRolesInForce(real.send)
  const side: Side = {
    isNamespaced: real.isNamespaced,
    history: async (request) => (watchSeconds > 0 ? real.history(request, watchSeconds) : []),
    async send(request, index) {
      const sentMs = Date.now()
      const answer = await send(request)
      if (index !== undefined) seconds.push(secondOf(answer, sentMs) - Math.floor(startMs / 1000))
      return answer
    },
  }
  const raw = await play(side, sequence, place)
  if (sequence.steps.some(({ kind }) => kind === 'Service')) await removeServices(real, place.namespace)
  const recording = { ...sequence, seconds, ...normalise(raw, sequence, place, startMs) }
  const simulated = await playSimulated(sequence, seconds, seed)
  const compared = watchSeconds > 0 ? simulated : { ...simulated, events: recording.events }
  return { recording, raw: raw.answers, disagreement: disagreementOf(recording, compared) }
}

export async function startHarness(): Promise<Harness> {
  const { servers, stop } = await startRealServers(['differential'])
  const client = rawClient(servers[0]!)
  const real = realSide(client)
  await useSmallServiceRange(real).catch(async (error: unknown) => {
    await stop()
    throw error
  })
  const free = Array.from({ length: SLOTS }, (_, slot) => slot)
  const waiting: ((slot: number) => void)[] = []
  return {
    async compare(sequence, watchSeconds = 1, seed = 1) {
      const slot = free.shift() ?? (await new Promise<number>((resolve) => waiting.push(resolve)))
      try {
        const namespace = `case-${randomBytes(4).toString('hex')}`
        return await compareAt(real, sequence, { namespace, slot }, watchSeconds, seed)
      } finally {
        if (waiting.length > 0) waiting.shift()!(slot)
        else free.push(slot)
      }
    },
    async stop() {
      client.close()
      await stop()
    },
  }
}

/** The steps up to the disagreement, and what differs. */
export function describeOutcome({ recording, disagreement, raw }: Comparison): string {
  if (!disagreement) return `agreed: ${recording.name}`
  const { step = recording.steps.length, differences } = disagreement
  const steps = recording.steps
    .slice(0, step + 1)
    .map((each, index) => `${index} (${raw[index]?.status}) ${JSON.stringify(each)}`)
  const message = valueAt(raw[step], 'body', 'message')
  const said = typeof message === 'string' ? [`the real server said: ${message.slice(0, 500)}`] : []
  return [`DISAGREED: ${recording.name}`, ...steps.slice(-6), ...differences, ...said].join('\n  ')
}
