import { jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import { describeRef, identityOf, type KubeObject } from '../../../../core/objects/object.js'
import type { Write } from '../../../world/served.js'
import type { BuiltInInvariant, OurWrite } from '../../invariant.js'
import { staysHeadless } from '../at-rest/trial.js'
import { membersOf, ourSetIn, valueOfMember } from '../model/field-sets.js'
import { isKept, markedOwner } from '../model/marks.js'
import { contentOf } from '../model/paths.js'
import { ignoredPathsOf } from '../model/shape.js'
import type { Chronicle } from '../past/chronicle.js'
import { isKeepAsked } from '../past/keeping.js'
import { onOurWrites, placementInvariant } from '../past/placement-invariant.js'
import { hasWanted } from '../past/wants.js'

/** Whether the write leaves the object as it was, but for who manages its fields. */
const onlyReclaims = (before: KubeObject, after: KubeObject): boolean =>
  jsonEqual(contentOf(before), contentOf(after)) &&
  jsonEqual(before.metadata.labels, after.metadata.labels) &&
  jsonEqual(before.metadata.annotations, after.metadata.annotations)

/**
 * Whether all that a write claims is what an edit took by changing its value. A list item with another key
 * is a new one, and a server may fill in again what an edit has taken.
 */
function claimsChanged({ before, after }: Write, rewritten: KubeObject): boolean {
  if (!before || !after) return false
  const [owned, left] = [membersOf(ourSetIn(before)), membersOf(ourSetIn(after))]
  const claimed = membersOf(ourSetIn(rewritten)).filter((member) => !left.includes(member))
  return claimed.every((member) => {
    const value = valueOfMember(after, member)
    return owned.includes(member) && value !== undefined && !jsonEqual(value, valueOfMember(before, member))
  })
}

/** Whether a revision that the member may be given has the Service with an address that its copy cannot get. */
const needsAddress = (chronicle: Chronicle, member: string, copy: KubeObject): boolean =>
  [...chronicle.placements.keys()]
    .flatMap((owner) => chronicle.statesOf(owner))
    .some((state) => {
      const content =
        state && chronicle.revisionGiven(state, member)?.content()?.resources.get(identityOf(copy))
      return !!content && staysHeadless({ content, ownPaths: ignoredPathsOf(state, content) }, copy)
    })

/** What has happened to a copy since the controllers last wrote it. */
interface Doings {
  /** The writes of others. */
  readonly edits: Write[]
  isRefused: boolean
}

/** A copy is written again only for an edit that took something, replaced only if refused, and kept only if asked. */
export const writesHaveCause: BuiltInInvariant = placementInvariant('writes-have-cause', (chronicle) => {
  const doings = new Map<string, Doings>()
  const doingsOn = (cluster: string, uid: unknown): Doings => {
    const key = `${cluster} ${String(uid)}`
    return doings.get(key) ?? (doings.set(key, { edits: [], isRefused: false }).get(key) as Doings)
  }
  function flawIn({ cluster, before, after, request }: OurWrite): string | undefined {
    const owner = before && markedOwner(before)
    if (!before || owner === undefined || request.mutations) return undefined
    const { edits, isRefused } = doingsOn(cluster, before.metadata.uid)
    const [edit, ...more] = edits.splice(0)
    if (request.verb === 'delete')
      return !isRefused &&
        hasWanted(chronicle, owner, cluster, before) &&
        !needsAddress(chronicle, cluster, before)
        ? 'is replaced, although no update was refused'
        : undefined
    if (!after) return undefined
    if (markedOwner(after) === undefined)
      return isKept(after) && !isKept(before) && !isKeepAsked(chronicle, cluster, before)
        ? 'is kept, although nobody asked for that'
        : undefined
    const isIdle =
      edit &&
      more.length === 0 &&
      claimsChanged(edit, after) &&
      request.patchType === 'apply' &&
      onlyReclaims(before, after)
    return isIdle && !isRefused && ourSetIn(before)
      ? 'is written after an edit that left nothing to put back'
      : undefined
  }
  return {
    afterRequest({ actor, cluster, request, response, writes }, { hub }) {
      if (cluster === hub) return
      const isRefusal =
        response.status === 422 || /denied (the )?request/.test(String(valueAt(response.body, 'message')))
      if (actor === 'controllers' && isRefusal)
        doingsOn(cluster, valueAt(request, 'body', 'metadata', 'uid')).isRefused = true
      for (const write of actor === 'user' ? writes : [])
        doingsOn(cluster, write.before?.metadata.uid).edits.push(write)
    },
    ...onOurWrites('members', (write) => {
      const flaw = flawIn(write)
      return flaw && `${describeRef(write.before as KubeObject)} in ${write.cluster} ${flaw}`
    }),
  }
})
