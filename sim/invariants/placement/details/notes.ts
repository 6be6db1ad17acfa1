import { describeRef, identityOf, type KubeObject, type ObjectRef } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import { MultiMap } from '../../../../core/runtime/caches/multi-map.js'
import type { MutatedRequest } from '../../../faults/fault.js'
import type { Write } from '../../../world/served.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { isOutdated } from '../after-writes/deletes.js'
import { occurrences } from '../after-writes/events.js'
import { annotationOf, isKept, isOurKind, markedOwner, OUR_MANAGER } from '../model/marks.js'
import { ourSetIn } from '../model/field-sets.js'
import { contentOf, differingPaths, managersOf } from '../model/paths.js'
import { conditionOf, isPlacement, type Placement, refOfOwner } from '../model/placement.js'
import { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { hasWanted } from '../past/wants.js'
import { ignoredPathsOf } from '../model/shape.js'
import { flawInRepairNote } from './repairs.js'
import { garbleIn, NOTE_BYTES, numbersIn } from '../model/wording.js'
import { isStopped } from '../model/stages.js'
import { jsonEqual } from '../../../../core/objects/json/fields.js'

/** A write that an event with this reason may tell of, and what is wrong with a note about it. */
type Deed = readonly [reason: string, flawIn: (note: string) => string | undefined]

const naming =
  (...names: string[]): Deed[1] =>
  (note) => {
    const omitted = names.find((name) => !note.includes(name))
    return omitted && `does not name ${omitted}`
  }

const placementOf = (owner: string): string => describeRef(refOfOwner(owner))

/** A new placement or source of the same name changes marks that nobody else had touched, which is no repair. */
function onlyRenewsMarks(before: KubeObject | undefined, after: KubeObject | undefined): boolean {
  if (!before || !after || !jsonEqual(contentOf(before), contentOf(after))) return false
  const marksOf = ({ metadata: { labels, annotations } }: KubeObject): unknown => ({
    metadata: { labels, annotations },
  })
  const changed = differingPaths(marksOf(before), marksOf(after))
  return (
    changed.length > 0 &&
    changed.every((path) => managersOf(before, path).includes(OUR_MANAGER)) &&
    before.metadata.managedFields?.length === 1 &&
    jsonEqual(ourSetIn(before), ourSetIn(after))
  )
}

function deedsOn(
  chronicle: Chronicle,
  { cluster, before, after }: Write,
  request: MutatedRequest,
  wasPlaced: boolean,
): Deed[] {
  const object = (after ?? before) as KubeObject
  const [owner, writer] = [
    before && markedOwner(before),
    annotationOf(request.body, 'placed-by') ?? undefined,
  ]
  const told = naming(describeRef(object), placementOf(writer ?? owner ?? ''))
  if (request.verb === 'delete') {
    const isWanted = owner !== undefined && hasWanted(chronicle, owner, cluster, object)
    return [
      ...(isWanted ? [] : [['Deleted', told] as const]),
      ...(isOutdated(chronicle, cluster, object) ? [['Replaced', naming(describeRef(object))] as const] : []),
    ]
  }
  if (writer === undefined) return isKept(object) ? [['Kept', told]] : []
  if (owner !== undefined && owner !== writer)
    return [['HandedOver', naming(describeRef(object), placementOf(writer), placementOf(owner))]]
  const isAsWanted =
    owner === undefined
      ? wasPlaced
      : annotationOf(before, 'placed-digest') === annotationOf(request.body, 'placed-digest')
  if (!request.mutations && (!isAsWanted || onlyRenewsMarks(before, after))) return []
  const ignored = chronicle.statesOf(writer).flatMap((state) => (state ? ignoredPathsOf(state, object) : []))
  const isPlain =
    before && after && owner !== undefined && !request.mutations && request.patchType === 'apply'
  return [
    [
      'DriftRepaired',
      (note) => told(note) ?? (isPlain ? flawInRepairNote(note, before, after, ignored) : undefined),
    ],
  ]
}

/** A Warning's note is its condition's message, on one line. */
function transitionsOf({ status }: Placement): Deed[] {
  return (status?.conditions ?? []).map(({ type, status, reason = '', message = '' }) => {
    const due = status === 'False' ? message.replace(/\s+/g, ' ').trim() : `${type} condition recovered`
    const isCut = (note: string): boolean =>
      utf8Length(due) > NOTE_BYTES && due.startsWith(note.replace(/\.\.\.$/, ''))
    return [reason, (note) => (note === due || isCut(note) ? undefined : `is not "${due}"`)]
  })
}

/** A halt's note has its cause, its revision, and the one that members return to. */
function haltsOf({ status }: Placement): Deed[] {
  const progress = status?.rollout
  if (!progress || !isStopped(progress)) return []
  const { state, message = '', revision, completeRevision } = progress
  const cause = message.replace(/\s+/g, ' ').trim()
  const facts = state === 'Halted' ? [revision] : [revision, completeRevision]
  const isTrue = (note: string): boolean =>
    note.startsWith(cause)
      ? note.endsWith('...') || jsonEqual(numbersIn(note.slice(cause.length)), facts)
      : note.endsWith('...') && cause.startsWith(note.slice(0, -3))
  return [[`Rollout${state}`, (note) => (isTrue(note) ? undefined : `is not about "${cause}"`)]]
}

/** The copy that somebody deleted and the controllers made again, if nothing else happened, not even to a status. */
function remadeIn(writes: readonly Write[], hub: string): KubeObject | undefined {
  const [deleted, made, ...others] = writes.filter(({ before, after }) => (after ?? before)?.kind !== 'Event')
  if (!deleted?.before || deleted.after || deleted.cluster === hub || others.length > 0 || !made?.after)
    return undefined
  const owner = markedOwner(deleted.before)
  return owner && identityOf(made.after) === identityOf(deleted.before) && markedOwner(made.after) === owner
    ? made.after
    : undefined
}

/** Each event tells of something that happened, in words that are true. One about a copy is logged too. */
export const eventsAreTrue: BuiltInInvariant = placementInvariant('events-are-true', (chronicle) => {
  /** By cluster and object. */
  const deeds = new MultiMap<Deed>()
  const placed = new Set<string>()
  const lines: string[] = []
  let linesBefore = 0
  /** By cluster, object and reason, how often each event says that it happened. */
  const told = new Map<string, Map<string, number>>()
  const surplusEvent = (cluster: string, event: KubeObject): string | undefined => {
    const regarding = event['involvedObject'] as ObjectRef
    const [key, reason] = [`${cluster} ${identityOf(regarding)}`, String(event['reason'])]
    const counts = told.get(`${key} ${reason}`) ?? new Map<string, number>()
    told.set(`${key} ${reason}`, counts.set(event.metadata.name, occurrences(event)))
    const done = [...deeds.get(key)].filter(([each]) => each === reason).length
    return [...counts.values()].reduce((sum, count) => sum + count) > done
      ? `the event "${reason}" about ${describeRef(regarding)} in ${cluster} is recorded more often than it happened`
      : undefined
  }
  const flawInEvent = (cluster: string, event: KubeObject): string | undefined => {
    const {
      reason,
      message: note = '',
      involvedObject: regarding,
    } = event as KubeObject & { message?: string; involvedObject: ObjectRef }
    const what = `the event "${String(reason)}: ${note}" in ${cluster}`
    const flaws = [...deeds.get(`${cluster} ${identityOf(regarding)}`)]
      .filter(([each]) => each === reason)
      .map(([, flawIn]) => flawIn(note))
    if (flaws.every(Boolean)) return `${what} ${flaws.at(-1) ?? 'tells of nothing that happened'}`
    if (garbleIn(note)) return `${what} is garbled`
    const isLogged =
      isOurKind(regarding) || lines.some((line) => line.includes(cluster) && line.includes(note))
    return isLogged ? undefined : `${what} was not logged at info`
  }
  return {
    observe(happening) {
      if (happening.type === 'log' && happening.level === 'info') lines.push(happening.message)
    },
    atSilence({ served }, { hub }) {
      const isSettled = [...chronicle.placements.values()].every(
        (each) => conditionOf(each, 'Synced')?.status === 'True',
      )
      const remade = isSettled
        ? remadeIn(
            served.flatMap(({ writes }) => writes),
            hub,
          )
        : undefined
      const isLogged = remade && lines.slice(linesBefore).some((line) => line.includes(describeRef(remade)))
      linesBefore = lines.length
      return remade && !isLogged
        ? `${describeRef(remade)} was deleted and made again, which was not logged`
        : undefined
    },
    afterRequest({ actor, cluster, request, writes }, { hub }) {
      for (const write of actor === 'controllers' ? writes : []) {
        const object = (write.after ?? write.before) as KubeObject
        const key = `${cluster} ${identityOf(object)}`
        if (object.kind === 'Event')
          return (write.before ? undefined : flawInEvent(cluster, object)) ?? surplusEvent(cluster, object)
        const done =
          cluster === hub
            ? isPlacement(object)
              ? [...transitionsOf(object), ...haltsOf(object)]
              : []
            : deedsOn(chronicle, write, request as MutatedRequest, placed.has(key))
        for (const deed of done) deeds.add(key, deed)
        placed.add(key)
      }
      return undefined
    },
  }
})
