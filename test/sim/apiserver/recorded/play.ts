import { valueAt } from '../../../../core/objects/json/fields.js'
import type { ApiResponse, WatchRequest } from '../../../../core/programs/wire.js'
import { type Place, type SentRequest, type Sequence, conversation } from './sequence.js'

/** One of the two servers. */
export interface Side {
  /** `index` is absent for the requests around the steps. */
  send(request: SentRequest, index?: number): Promise<ApiResponse>
  /** The events since a version. */
  history(request: WatchRequest): Promise<readonly unknown[]>
  isNamespaced(request: WatchRequest): boolean
}

export interface Transcript {
  readonly answers: readonly ApiResponse[]
  /** By what was watched. Together, the events hold every state that was stored. */
  readonly events: Readonly<Record<string, readonly unknown[]>>
}

/** Objects with this label are watched a second time, to see them enter and leave a selection. */
const WATCHED_LABEL = 'tier=a'

function watchesOf(side: Side, { steps }: Sequence): Map<string, WatchRequest> {
  const watches = new Map<string, WatchRequest>()
  for (const { apiVersion, kind, name, body } of steps) {
    if (kind.endsWith('Review')) continue
    const label = `${apiVersion} ${kind}`
    const target = name ?? valueAt(body, 'metadata', 'name')
    if (side.isNamespaced({ apiVersion, kind })) {
      watches.set(label, { apiVersion, kind })
      if (JSON.stringify(body ?? {}).includes('"tier"'))
        watches.set(`${label} ${WATCHED_LABEL}`, { apiVersion, kind, labelSelector: WATCHED_LABEL })
    } else if (typeof target === 'string' && target.startsWith('$ns')) {
      watches.set(`${label} ${target}`, { apiVersion, kind, fieldSelector: `metadata.name=${target}` })
    }
  }
  return watches
}

export async function play(side: Side, sequence: Sequence, place: Place): Promise<Transcript> {
  const { namespace } = place
  const body = { metadata: { name: namespace } }
  const home = await side.send({ verb: 'create', apiVersion: 'v1', kind: 'Namespace', body })
  if (home.status !== 201) throw new Error(`play: no namespace: ${JSON.stringify(home)}`)
  const resourceVersion = valueAt(home.body, 'metadata', 'resourceVersion') as string
  const { resolve, hear } = conversation(place)
  const answers: ApiResponse[] = []
  for (const [index, step] of sequence.steps.entries()) {
    const answer = await side.send(resolve(step, index), index)
    answers.push(answer)
    hear(step, answer)
  }
  const events = [...watchesOf(side, sequence)].map(async ([label, watch]) => {
    const fieldSelector = watch.fieldSelector?.replace('$ns', namespace)
    return [label, await side.history({ ...watch, fieldSelector, namespace, resourceVersion })]
  })
  return { answers, events: Object.fromEntries(await Promise.all(events)) }
}
