import { describeRef, groupKind, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import { MultiMap } from '../../../../core/runtime/caches/multi-map.js'
import type { BuiltInInvariant } from '../../invariant.js'
import { kindsHiddenBy } from '../model/hidden-kinds.js'
import { DEFINITION, kindDefinedBy, markedOwner } from '../model/marks.js'
import type { Chronicle } from '../past/chronicle.js'
import { placementInvariant } from '../past/placement-invariant.js'
import { type View, viewOf } from './member-view.js'
import { type Outlook, outlookOf, type Site } from './outlook.js'
import { type FleetMember, type Standing, standingOf } from './standing.js'

/** One placement at rest, as the model sees it. */
export interface Survey extends Standing {
  readonly chronicle: Chronicle
  /** Every member, selected or not. */
  readonly fleet: readonly FleetMember[]
  /** By member, of those that answer and may be written to. None unless it is running or deleting. */
  readonly outlooks: ReadonlyMap<string, readonly Outlook[]>
  /** How it stands for that member alone. */
  on(member: FleetMember): Standing & View
  /** What a member holds under the name of that object. */
  held(member: string, object: KubeObject): KubeObject | undefined
}

/** The placement's copies of an object on the selected members that answer, and whose revision has it. */
export const copiesOf = (
  survey: Survey,
  resource: KubeObject,
): { member: string; copy: KubeObject; view: Standing & View }[] =>
  survey.members.flatMap((member) => {
    const [view, copy] = [survey.on(member), survey.held(member.name, resource)]
    const counts = member.reachable && view.resources.has(identityOf(resource))
    return counts && copy && markedOwner(copy) === survey.owner ? [{ member: member.name, copy, view }] : []
  })

function siteOf(chronicle: Chronicle, member: FleetMember, standings: readonly Standing[]): Site {
  const objects = chronicle.fleet.server(member.name).objects()
  const definitions = objects.filter((object) => groupKind(object) === groupKind(DEFINITION))
  const hiddenKinds = kindsHiddenBy(chronicle.fleet, member.name)
  const shown = objects.filter((object) => !hiddenKinds.includes(groupKind(object)))
  const held = new Map(shown.map((object) => [identityOf(object), object]))
  const views = standings.map((standing) => viewOf(standing, member, chronicle))
  const customKinds = new Set(definitions.map(kindDefinedBy))
  return { chronicle, member, standings: views, held, customKinds, hiddenKinds }
}

function surveysOf(chronicle: Chronicle): Survey[] {
  if (chronicle.placements.size === 0) return []
  const fleet = chronicle.fleet.clusters().filter(({ name }) => name !== chronicle.fleet.hub)
  const standings = [...chronicle.placements.values()].map((placement) =>
    standingOf(placement, chronicle, fleet),
  )
  const sites = new Map(fleet.map((member) => [member.name, siteOf(chronicle, member, standings)]))
  const marked = new MultiMap<KubeObject>()
  for (const [name, { held }] of sites)
    for (const copy of chronicle.copiesIn(name))
      if (held.has(identityOf(copy))) marked.add(`${name} ${markedOwner(copy)}`, copy)
  return standings.map((standing, index) => {
    const on: Survey['on'] = ({ name }) => sites.get(name)?.standings[index] as Standing & View
    const isAtWork = standing.phase === 'running' || standing.phase === 'deleting'
    const outlooks = [...sites]
      .filter(([, { member }]) => isAtWork && member.reachable && !on(member).hold)
      .map(
        ([name, site]) =>
          [name, outlookOf(on(site.member), site, [...marked.get(`${name} ${standing.owner}`)])] as const,
      )
    const held: Survey['held'] = (member, object) => sites.get(member)?.held.get(identityOf(object))
    return { ...standing, chronicle, fleet, outlooks: new Map(outlooks), on, held }
  })
}

interface Surveyed {
  readonly atMs: number
  readonly surveys: readonly Survey[]
}

type Judge = (survey: Survey) => string | undefined

/** The first complaint about a placement at rest. All judges share one survey. */
export function complaintAbout(chronicle: Chronicle, judge: Judge): string | undefined {
  const { shared } = chronicle.fleet
  const [known, atMs] = [shared.get(surveysOf) as Surveyed | undefined, chronicle.fleet.now()]
  const surveys = known?.atMs === atMs ? known.surveys : surveysOf(chronicle)
  shared.set(surveysOf, { atMs, surveys })
  for (const survey of surveys) {
    const complaint = judge(survey)
    if (complaint) return `${describeRef(survey.placement)}: ${complaint}`
  }
  return undefined
}

export const restingInvariant = (name: string, judge: Judge): BuiltInInvariant =>
  placementInvariant(name, (chronicle) => ({ atRest: () => complaintAbout(chronicle, judge) }))
