import {
  describeRef,
  groupKind,
  identityOf,
  type Kind,
  type KubeObject,
  NAMESPACE,
} from '../../../../core/objects/object.js'
import { isSharedDependency } from '../model/dependencies.js'
import {
  annotationOf,
  isContainer,
  isCopyOf,
  isKept,
  isReplaceable,
  isUnclaimedNamespace,
  labelOf,
  markedOwner,
} from '../model/marks.js'
import { entryOf, isSchedulable, isSenior, matches } from '../model/placement.js'
import { servedKind } from '../model/server.js'
import { shapeOf } from '../model/shape.js'
import type { Chronicle } from '../past/chronicle.js'
import { isNeededInPause } from '../past/wants.js'
import { mayBeMeant } from './halted.js'
import type { View } from './member-view.js'
import { servesSharer } from './sharing.js'
import type { FleetMember, Standing } from './standing.js'
import { acceptsNew, refusesMarks, staysHeadless, tryOn, type Wanted } from './trial.js'
import { isPicked, suspends } from '../model/membership.js'

/** A member takes the gravest state that one of its objects has. */
export const STATES = ['Synced', 'Progressing', 'Conflict', 'Failed'] as const
type State = (typeof STATES)[number]

/** One object of one placement on one member. */
export interface Outlook {
  readonly object: KubeObject
  /** What the controller should have put right, and has not. */
  readonly fault?: string
  /** Whether it stands for a whole kind that cannot be read. */
  readonly isUnread?: boolean
  /** The mildest and the gravest state that the rules let it give the member. */
  readonly states: readonly [State, State]
}

/** A member that answers, with all that it holds, and the placements that may be at work there. */
export interface Site {
  readonly chronicle: Chronicle
  readonly member: FleetMember
  readonly held: ReadonlyMap<string, KubeObject>
  /** The kinds that CRDs define there, as `groupKind` writes them. */
  readonly customKinds: ReadonlySet<string>
  /** Those of them that it serves in no version. What it has of these does not count as held. */
  readonly hiddenKinds: readonly string[]
  readonly standings: readonly (Standing & View)[]
}

type Verdict = Omit<Outlook, 'object'>

const is = (mildest: State, gravest: State = mildest): Verdict => ({ states: [mildest, gravest] })
const fault = (message: string): Verdict => ({ fault: message, states: ['Synced', 'Failed'] })

function wants(standing: Standing, { member }: Site, identity: string): boolean {
  const resource = standing.resources.get(identity)
  return (
    !!resource && standing.members.includes(member) && shapeOf(standing, member, resource).is !== 'withdrawn'
  )
}

/** One that is halted cannot act, and yet may have a claim. */
const mayWant = (standing: Standing & View, site: Site, identity: string): boolean =>
  standing.phase === 'halted'
    ? !!standing.selection?.has(identity) ||
      matches(standing.placement.spec.clusterSelector, site.member.labels)
    : wants(standing, site, identity) ||
      standing.awaits(identity) ||
      isNeededInPause(site.chronicle, standing.placement, site.member, identity)

const rivalsOf = (standing: Standing, site: Site, identity: string): Standing[] =>
  site.standings.filter((other) => other !== standing && mayWant(other, site, identity))

/** A rival that only needs the object yields to one that selects it, unless it does so itself in a later revision. */
const yields = (rival: Standing | undefined, its: KubeObject | undefined, wanted: KubeObject): boolean =>
  [its, rival?.aim.get(identityOf(wanted)) ?? its].every(isSharedDependency) && !isSharedDependency(wanted)

/** An elder is not waited for if its spec is invalid, or if it only needs the object and stages or a pause may hold it up. */
const isPassedOver = ({ placement, aim }: Standing, { member }: Site, wanted: KubeObject): boolean =>
  !isSchedulable(placement) ||
  (isSharedDependency(aim.get(identityOf(wanted))) &&
    (!!placement.spec.rollout || suspends(placement, member.labels)))

const hasElder = (standing: Standing, site: Site, wanted: KubeObject): boolean =>
  rivalsOf(standing, site, identityOf(wanted)).some(
    (rival) =>
      isSenior(rival.placement, standing.placement) &&
      !isPassedOver(rival, site, wanted) &&
      !yields(rival, rival.resources.get(identityOf(wanted)), wanted),
  )

function refusesNamespace({ chronicle, member }: Site, { metadata }: KubeObject): boolean {
  if (!metadata.namespace) return false
  const namespace = { ...NAMESPACE, metadata: { name: metadata.namespace } }
  const isThere = chronicle.fleet.get(namespace, { cluster: member.name }) !== undefined
  return !isThere && !acceptsNew(chronicle, member.name, namespace)
}

function judgeAbsent(standing: Standing, site: Site, { content }: Wanted): Verdict {
  const isAccepted = acceptsNew(site.chronicle, site.member.name, content) && !refusesNamespace(site, content)
  const waiting = isContainer(content) || isSharedDependency(content) ? 'Progressing' : 'Conflict'
  if (hasElder(standing, site, content)) return is(waiting, isAccepted ? waiting : 'Failed')
  return isAccepted ? fault('is missing') : is('Failed')
}

function isToBeReplaced(
  { revision }: Standing,
  { chronicle, member }: Site,
  { content }: Wanted,
  copy: KubeObject,
  madeFrom: string | undefined,
): boolean {
  const sources = [madeFrom, revision?.content()?.sources.get(identityOf(copy))]
  return (
    sources.every(Boolean) &&
    sources[0] !== sources[1] &&
    [copy, content].every(isReplaceable) &&
    acceptsNew(chronicle, member.name, content)
  )
}

function judgeOwn(standing: Standing, site: Site, wanted: Wanted, copy: KubeObject): Verdict {
  if (copy.metadata.deletionTimestamp) return is('Progressing')
  const { chronicle, member } = site
  const trial = tryOn(chronicle, member.name, wanted, copy)
  if (typeof trial === 'object') return fault(`differs at /${trial.differsAt.join('/')}`)
  // A Service that was headless before it was adopted has refused nothing.
  const headlessFrom = staysHeadless(wanted, copy)
    ? chronicle.copyRecord(member.name, copy).headlessSource
    : undefined
  const madeFrom = trial === 'refused' ? annotationOf(copy, 'source-uid') : headlessFrom
  if (isToBeReplaced(standing, site, wanted, copy, madeFrom))
    return fault('was made again on the hub, and is not replaced')
  if (trial !== 'same') return is(trial === 'refused' ? 'Failed' : 'Synced', 'Failed')
  const isHooked = !!chronicle.copyRecord(member.name, copy).applied?.mutations.length
  const isMarked = isCopyOf(standing.placement, copy) && labelOf(copy, 'placed-by') !== undefined
  // The digest in its marks changes with more than its content, such as with `ignoreFields`.
  if (refusesMarks(chronicle, member.name, copy)) return is(isMarked ? 'Synced' : 'Failed', 'Failed')
  return isMarked || isHooked ? is('Synced') : fault('lacks some of its marks')
}

/** The placement whose apply a webhook robbed of the marks that decide ownership. */
function spoiltBy({ chronicle, member }: Site, held: KubeObject): string | undefined {
  const { applied } = chronicle.copyRecord(member.name, held)
  const writer = applied?.mutations.length ? markedOwner(applied.body) : undefined
  return writer !== markedOwner(held) && annotationOf(held, 'placed-digest') !== undefined
    ? writer
    : undefined
}

/** A placement that can make no revision still says which members it is done with. */
const hasLeft = ({ placement }: Standing, { member }: Site): boolean =>
  !placement.status?.conditions?.some(({ reason }) => reason === 'InvalidSpec') &&
  (!matches(placement.spec.clusterSelector, member.labels) ||
    (!!placement.status?.picks && !isPicked(placement, member.name)))

function judgeOthers(standing: Standing, site: Site, wanted: Wanted, held: KubeObject): Verdict {
  const identity = identityOf(held)
  const owner = markedOwner(held)
  const holder = site.standings.find((each) => each.owner === owner)
  const adopts = standing.placement.spec.whenExists === 'Adopt'
  if (held.metadata.deletionTimestamp) return is(isContainer(held) ? 'Synced' : 'Progressing', 'Conflict')
  const writer = spoiltBy(site, held)
  if (writer !== undefined)
    return adopts ? is('Synced', 'Failed') : is(isContainer(held) ? 'Synced' : 'Conflict', 'Conflict')
  const outranks = yields(holder, held, wanted.content)
  const isIdle =
    (holder?.phase === 'halted' && !hasLeft(holder, site)) ||
    !!holder?.hold ||
    // Its Namespaces and CRDs outlast its record of the member.
    (!!holder && suspends(holder.placement, site.member.labels)) ||
    (!!holder?.awaits(identity) && !wants(holder, site, identity))
  const isHeld = holder && (isIdle || (wants(holder, site, identity) && !outranks))
  if (isHeld && [held, wanted.content].some(isSharedDependency)) {
    const serves = servesSharer(site.chronicle, site.member, [standing, holder], wanted, held)
    const isOpen = isIdle && outranks
    return is(
      serves === false ? 'Progressing' : 'Synced',
      isOpen ? 'Failed' : serves ? 'Synced' : 'Progressing',
    )
  }
  if (holder && wants(holder, site, identity) && !outranks)
    return is(isContainer(held) ? 'Synced' : 'Conflict')
  if (isIdle) return isContainer(held) ? is('Synced') : is('Progressing', 'Conflict')
  const isLeftToIt =
    owner === undefined
      ? isUnclaimedNamespace(held) || annotationOf(held, 'orphaned-by') === standing.owner
      : isContainer(held) || !!holder
  if (!adopts && !isLeftToIt) return is('Conflict')
  const trial = tryOn(site.chronicle, site.member.name, wanted, held)
  const isSecond = hasElder(standing, site, wanted.content)
  if (isSecond) return is(isContainer(held) ? 'Synced' : 'Progressing', 'Failed')
  if (
    trial === 'refused' ||
    trial === 'refusedAsItIs' ||
    refusesMarks(site.chronicle, site.member.name, held)
  )
    return is(isContainer(held) && owner ? 'Synced' : 'Failed', 'Failed')
  return fault(owner === undefined ? 'is not adopted' : `is not taken over from ${owner}`)
}

function judgeWanted(standing: Standing, site: Site, resource: KubeObject): Verdict {
  const shape = shapeOf(standing, site.member, resource)
  if (shape.is !== 'copied')
    return { failed: is('Failed'), withdrawn: is('Synced'), open: is('Synced', 'Failed') }[shape.is]
  const held = site.held.get(identityOf(resource))
  if (held)
    return (markedOwner(held) === standing.owner ? judgeOwn : judgeOthers)(standing, site, shape, held)
  const isOutOfScope =
    resource.metadata.namespace &&
    servedKind(site.chronicle.fleet.server(site.member.name), resource)?.namespaced === false
  return isOutOfScope ? is('Failed') : judgeAbsent(standing, site, shape)
}

function judgeUnwanted(standing: Standing & View, site: Site, copies: readonly KubeObject[]): Outlook[] {
  const hasHeir = (copy: KubeObject): boolean =>
    rivalsOf(standing, site, identityOf(copy)).some(
      ({ phase, placement }) =>
        phase !== 'halted' || mayBeMeant(placement, site.member, copy, site.chronicle),
    )
  const isCustom = (copy: KubeObject): boolean => site.customKinds.has(groupKind(copy))
  const awaitsResources = copies.some(isCustom)
  const { chronicle, member } = site
  const isToBeKept = (copy: KubeObject): boolean =>
    [
      copy,
      chronicle.fleet.get(copy),
      ...chronicle
        .revisionsOf(standing.placement)
        .map((each) => each.content()?.resources.get(identityOf(copy))),
    ].some((each) => each && isKept(each))
  return copies.map((object) => {
    if (refusesMarks(chronicle, member.name, object) && isToBeKept(object))
      return { object, ...is('Progressing', 'Failed') }
    const waits =
      !!object.metadata.deletionTimestamp || hasHeir(object) || (awaitsResources && !isCustom(object))
    // What a later revision brings back is not deleted in between.
    const returns = standing.awaits(object) && standing.placement.status?.rollout?.state !== 'RolledBack'
    return {
      object,
      ...(waits || returns ? is('Progressing') : fault('is no longer wanted, and is still a copy')),
    }
  })
}

/** A kind that the member must be shown to have none of, and hides. No write is made until it can be read. */
function unreadableKind(
  { placement, resources, members }: Standing,
  { member, hiddenKinds }: Site,
): Kind | undefined {
  if (entryOf(placement, member.name)?.reason !== 'ReadFailed') return undefined
  const wanted = members.includes(member) ? [...resources.values()].map(groupKind) : []
  return placement.status?.kinds?.find(
    (kind) => !wanted.includes(groupKind(kind)) && hiddenKinds.includes(groupKind(kind)),
  )
}

/** How a placement that is running or being deleted stands on a member. */
export function outlookOf(standing: Standing & View, site: Site, marked: readonly KubeObject[]): Outlook[] {
  const unreadable = unreadableKind(standing, site)
  if (unreadable)
    return [{ object: { ...unreadable, metadata: { name: '' } }, isUnread: true, ...is('Failed') }]
  const resources = standing.members.includes(site.member) ? [...standing.resources.values()] : []
  const unwanted = marked.filter(
    (copy) =>
      isCopyOf(standing.placement, copy) && !isContainer(copy) && !wants(standing, site, identityOf(copy)),
  )
  return [
    ...resources.map((object) => ({ object, ...judgeWanted(standing, site, object) })),
    ...judgeUnwanted(standing, site, unwanted),
  ]
}

export const describeFault = (member: string, { object, fault }: Outlook): string =>
  `${describeRef(object)} in ${member} ${fault}`
