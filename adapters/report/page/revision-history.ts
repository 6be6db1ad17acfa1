import { groupOf, describeRef, type KubeObject } from '../../../core/objects/object.js'
import { isFields, jsonEqual, valueAt } from '../../../core/objects/json/fields.js'
import { CLUSTER_PLACEMENT, PLACEMENT } from '../../../core/placement/api/names.js'

/** These come and go with every edit. Any other state says why a member stands still. */
const PASSING_STATES = ['Synced', 'Progressing']

/** Where a member or a rollout stands. */
export interface Standing {
  readonly revision?: number
  readonly stage?: string
  readonly state?: string
}

/** It lasts from that moment, by its position in `timesMs`, until the next span. */
export interface Span {
  readonly from: number
  /** Absent while the status does not name the member, or has no rollout. */
  readonly standing?: Standing
}

export interface PlacementHistory {
  /** Each moment at which some standing changed. */
  readonly timesMs: number[]
  readonly rollout: Span[]
  readonly members: Map<string, Span[]>
}

export const isPlacement = ({ apiVersion, kind }: KubeObject): boolean =>
  groupOf(apiVersion) === groupOf(PLACEMENT.apiVersion) &&
  [PLACEMENT.kind, CLUSTER_PLACEMENT.kind].includes(kind)

function standingIn(entry: unknown): Standing | undefined {
  if (!isFields(entry)) return undefined
  const { revision, stage, state } = entry
  return {
    ...(typeof revision === 'number' && { revision }),
    ...(typeof stage === 'string' && { stage }),
    ...(typeof state === 'string' && { state }),
  }
}

export const rolloutStanding = (placement: unknown): Standing | undefined =>
  standingIn(valueAt(placement, 'status', 'rollout'))

export function memberStandings(placement: unknown): ReadonlyMap<string, Standing | undefined> {
  const listed = valueAt(placement, 'status', 'clusters')
  const entries: readonly unknown[] = Array.isArray(listed) ? listed : []
  return new Map(entries.map((entry) => [String(valueAt(entry, 'name')), standingIn(entry)]))
}

function lasting({ revision, state = '' }: Standing = {}): Standing | undefined {
  const stuck = state !== '' && !PASSING_STATES.includes(state)
  if (revision === undefined && !stuck) return undefined
  return { ...(revision !== undefined && { revision }), ...(stuck && { state }) }
}

/** What each placement's status has said of revisions. It outlasts the marks that a long run drops. */
export class RevisionHistory {
  /** By the placement's description. */
  readonly placements = new Map<string, PlacementHistory>()

  /** `after` is undefined once the placement has gone. */
  record(atMs: number, placement: KubeObject, after: KubeObject | undefined): void {
    if (!isPlacement(placement)) return
    const name = describeRef(placement)
    const history: PlacementHistory = this.placements.get(name) ?? {
      timesMs: [],
      rollout: [],
      members: new Map(),
    }
    const from = history.timesMs.length
    const extend = (spans: Span[], standing: Standing | undefined): void => {
      if (jsonEqual(spans.at(-1)?.standing, standing)) return
      spans.push({ from, standing })
      history.timesMs[from] = atMs
      this.placements.set(name, history)
    }
    extend(history.rollout, rolloutStanding(after))
    const standings = memberStandings(after)
    for (const member of standings.keys()) if (!history.members.has(member)) history.members.set(member, [])
    for (const [member, spans] of history.members) extend(spans, lasting(standings.get(member)))
  }
}
