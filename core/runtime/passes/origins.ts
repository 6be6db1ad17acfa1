import type { KubeObject } from '../../objects/object.js'
import type { RequestEffect } from '../../programs/effects.js'
import { describeRequest } from '../../programs/request-error.js'

const GENERATION_SIZE = 8_192

/** By uid, the member from which each object was lately read. It keeps two generations, and drops the older. */
export class Origins {
  private young = new Map<string, string>()
  private old = new Map<string, string>()
  private readonly kindsOfMembers = new Set<string>()
  private readonly warnedControllers = new Set<string>()

  /** Takes whatever a request for that kind gave. Without a member, it came from the hub. */
  note(kind: string, answer: unknown, member: string | undefined): void {
    if (member !== undefined) this.kindsOfMembers.add(kind)
    else if (!this.kindsOfMembers.has(kind)) return
    if (!Array.isArray(answer)) return this.noteObject(answer, member)
    for (const each of answer) this.noteObject(each, member)
  }

  memberOf(uid: string): string | undefined {
    return this.young.get(uid) ?? this.old.get(uid)
  }

  /** Once for each controller: when a write of a member's object goes to the hub because it names no cluster. */
  warningFor(controller: string, { cluster, uid, request }: RequestEffect): string | undefined {
    const member = cluster === undefined && uid !== undefined ? this.memberOf(uid) : undefined
    if (member === undefined || this.warnedControllers.has(controller)) return undefined
    this.warnedControllers.add(controller)
    return (
      `${describeRequest(request)} goes to the hub, but the object was read from ${member}; ` +
      `to write it there, use inCluster(${JSON.stringify(member)}) or pass { cluster }`
    )
  }

  private noteObject(object: unknown, member: string | undefined): void {
    const uid = (object as Partial<KubeObject> | undefined)?.metadata?.uid
    if (uid === undefined) return
    // For a moment, a member's address can lead to the hub.
    if (member === undefined) {
      this.young.delete(uid)
      this.old.delete(uid)
    } else if (this.young.set(uid, member).size >= GENERATION_SIZE) {
      this.old = this.young
      this.young = new Map()
    }
  }
}
