import { isFields, jsonEqual } from '../../../../core/objects/json/fields.js'
import { amendMetadata, describeRef, groupKind, type KubeObject } from '../../../../core/objects/object.js'
import { computeClusterOperations } from '../../../../core/sync/operations.js'
import type { BuiltInInvariant } from '../../invariant.js'
import type { FleetMember } from '../at-rest/standing.js'
import { restingInvariant, type Survey } from '../at-rest/survey.js'
import { ourSetIn } from '../model/field-sets.js'
import { isAutoscaler, isWorkload } from '../model/ledger.js'
import { isContainer, isKept, markedOwner, OUR_GROUP, OUR_MANAGER } from '../model/marks.js'
import { withValue } from '../model/paths.js'
import { entryOf } from '../model/placement.js'
import { shapeOf } from '../model/shape.js'
import { resourcesIn } from '../at-rest/assignment.js'

/** The objects that a member has just as the revision has them, each with its copy. */
function plainCopies(survey: Survey, member: FleetMember): { source: KubeObject; copy: KubeObject }[] {
  const view = survey.on(member)
  return [...view.resources.values()].flatMap((source) => {
    const [shape, copy] = [shapeOf(view, member, source), survey.held(member.name, source)]
    const isPlain = shape.is === 'copied' && shape.content === source && shape.ownPaths.length === 0
    const isOurs = copy?.apiVersion === source.apiVersion && markedOwner(copy) === survey.owner
    const isHooked = survey.chronicle.webhooksOf(member.name, source.kind).length > 0
    return isPlain && isOurs && !isHooked && !isWorkload(source) && !isAutoscaler(source)
      ? { source, copy }
      : []
  })
}

function disagreement(survey: Survey): string | undefined {
  const { placement, members, owner, outlooks } = survey
  const member = members.find(
    ({ name }) => outlooks.has(name) && entryOf(placement, name)?.state === 'Synced',
  )
  const pairs = member ? plainCopies(survey, member) : []
  const [desired, observed] = [pairs.map(({ source }) => source), pairs.map(({ copy }) => copy)]
  const others = observed.flatMap((copy) => [inVersion(copy, 'v9'), inVersion(copy, 'v0')])
  const { operations, conflicts } = computeClusterOperations({
    owner,
    clusters: [
      { name: 'synced', desired, observed },
      { name: 'renamed', desired, observed: observed.map(underOwnName) },
      { name: 'older first', desired, observed: [...others, ...observed] },
      { name: 'older last', desired, observed: [...observed, ...others] },
      { name: 'unread', desired, observed: 'unknown' },
      { name: 'empty', desired, observed: [] },
      { name: 'deselected', desired: [], observed: [...observed, ...others] },
    ],
  })
  const due = observed.flatMap((copy) => [
    `create ${describeRef(copy)} in empty`,
    ...(isContainer(copy)
      ? []
      : [`${isKept(copy) ? 'update' : 'delete'} ${describeRef(copy)} in deselected`]),
  ])
  const told = [
    ...operations.map(({ type, object, cluster }) => `${type} ${describeRef(object)} in ${cluster}`),
    ...conflicts.map(({ object, cluster }) => `report ${describeRef(object)} in ${cluster}`),
  ]
  const chosen = operations.find(
    ({ cluster, object }) => cluster === 'deselected' && !object.apiVersion.endsWith('v0'),
  )
  if (chosen)
    return `computeClusterOperations takes ${describeRef(chosen.object)} in a version that is not the first`
  const [stray, missed] = [told.find((each) => !due.includes(each)), due.find((each) => !told.includes(each))]
  return (
    (stray && `computeClusterOperations would ${stray}`) ??
    (missed && `computeClusterOperations would not ${missed}`)
  )
}

/** A copy as a caller's own manager has applied it, and as a webhook has then changed it, which takes no field. */
function underOwnName(copy: KubeObject): KubeObject {
  const managedFields = copy.metadata.managedFields?.map((entry) =>
    entry.manager === OUR_MANAGER ? { ...entry, manager: 'caller' } : entry,
  )
  const isHookable = groupKind(copy) === '/ConfigMap' && isFields(copy.data) && ourSetIn(copy)
  const data =
    isHookable && Object.fromEntries(Object.keys(copy.data as object).map((key) => [key, 'hooked']))
  return amendMetadata({ ...copy, ...(data && { data }) }, { managedFields })
}

/** A copy as a server may show it in another version, in which it would not be up to date. */
const inVersion = (copy: KubeObject, version: string): KubeObject =>
  withValue(
    { ...copy, apiVersion: copy.apiVersion.replace(/[^/]*$/, version) },
    ['metadata', 'annotations', `${OUR_GROUP}/placed-digest`],
    version,
  ) as KubeObject

/** Of two revisions of one object, the order in which a caller lists them decides nothing. */
function dependenceOnOrder({ chronicle, placement, owner }: Survey): string | undefined {
  const versions = chronicle
    .revisionsOf(placement)
    .slice(-2)
    .flatMap((each) => [...resourcesIn(each).values()])
  const [forwards, backwards] = [versions, versions.toReversed()].map((desired) =>
    computeClusterOperations({ owner, clusters: [{ name: 'empty', desired, observed: [] }] }),
  )
  return jsonEqual(forwards, backwards)
    ? undefined
    : 'computeClusterOperations depends on the order of what is desired'
}

/** Given real copies, the public function that users' controllers sync with does as the rule says. */
export const operationsFollowRule: BuiltInInvariant = restingInvariant(
  'operations-follow-rule',
  (survey) => disagreement(survey) ?? dependenceOnOrder(survey),
)
