import { renderError } from '../../objects/errors/render.js'
import { valueAt } from '../../objects/json/fields.js'
import { requestError } from '../../programs/request-error.js'
import { type ApiRequest, type ApiResponse, noAnswer, succeeded } from '../../programs/wire.js'
import type { Claims } from './claims.js'
import { lossIn } from './outage.js'
import type { Wiring } from './wiring.js'

/** No cluster lacks this namespace or can delete it, so its uid tells clusters apart. */
export const IDENTITY_READ: ApiRequest = {
  verb: 'get',
  apiVersion: 'v1',
  kind: 'Namespace',
  name: 'kube-system',
}

/** An address can come to lead elsewhere without any connection breaking. */
export const IDENTITY_LASTS_MS = 2_000
/** A forbidden read would otherwise fill the server's audit log. */
const REFUSAL_LASTS_MS = 300_000

export function uidIn(response: ApiResponse): string | undefined {
  const uid = succeeded(response) && valueAt(response.body, 'metadata', 'uid')
  return typeof uid === 'string' ? uid : undefined
}

/** The warning for a server that will not tell who it is. Undefined if it told, or may yet. */
export function withheldIdentity(cluster: string, response: ApiResponse): string | undefined {
  if (uidIn(response) !== undefined || lossIn(response)) return undefined
  const error = requestError(cluster, IDENTITY_READ, response)
  if (error._tag === 'ServerError') return undefined
  const why = succeeded(response) ? 'kube-system has no uid' : renderError(error)
  return `cannot tell whether cluster ${cluster} is listed twice: ${why}`
}

/** Is given the answer for requests that must not be sent, if there is a reason not to. */
type Checked = (trouble: ApiResponse | undefined) => void

interface IdentityListener {
  /** The cluster gave no answer, or another name has a better claim to it. */
  lost(response: ApiResponse): void
  /** The address leads to another cluster than before. */
  moved(): void
}

/** Which cluster one name leads to. Asking also shows whether that cluster is alive. */
export class Identity {
  private uid: string | undefined
  private withheld = false
  private lastsUntilMs = -Infinity
  private waiters: Checked[] | undefined
  private closed = false

  constructor(
    readonly cluster: string,
    private readonly wiring: Wiring,
    private readonly claims: Claims<Identity>,
    private readonly listener: IdentityListener,
  ) {
    claims.enter(this)
  }

  isRecent(): boolean {
    return this.wiring.clock.now() < this.lastsUntilMs
  }

  /** Asks the server, or joins in if it is being asked. It never calls back during the call. */
  check(done: Checked = () => undefined): void {
    if (this.closed || this.waiters?.push(done)) return
    this.waiters = [done]
    this.lastsUntilMs = -Infinity
    const hub = this.claims.hub()
    if (hub !== this && hub?.isUnknown()) hub.check()
    const rank = this.claims.ask(this, this.isUnknown())
    this.wiring.edge.send(this.cluster, IDENTITY_READ, (response) => {
      if (this.closed) return
      const trouble = this.learn(response, rank)
      this.claims.answered(this)
      if (trouble || hub === this) this.finish(trouble)
      else this.compare(hub)
    })
  }

  /** Asks again in the background, if there is an old answer to compare. */
  refresh(): void {
    if (this.uid !== undefined && !this.isRecent()) this.check()
  }

  close(refusal: ApiResponse): void {
    this.closed = true
    this.claims.withdraw(this)
    this.finish(refusal)
  }

  private isUnknown(): boolean {
    return this.uid === undefined && !this.withheld
  }

  private learn(response: ApiResponse, rank: number): ApiResponse | undefined {
    const uid = uidIn(response)
    if (uid === undefined) return lossIn(response) ?? this.goWithout(response)
    this.withheld = false
    if (uid === this.uid) return undefined
    const hasMoved = this.uid !== undefined
    this.uid = uid
    for (const loser of this.claims.claim(this, uid, rank)) {
      loser.lastsUntilMs = -Infinity
      loser.listener.lost(loser.duplicateOf(this))
    }
    if (hasMoved) this.listener.moved()
    return undefined
  }

  /** A server that fails at this one read is still the cluster that it was last seen to be. */
  private goWithout(response: ApiResponse): ApiResponse | undefined {
    const message = withheldIdentity(this.cluster, response)
    if (message === undefined) return this.isUnknown() ? response : undefined
    if (!this.withheld) this.wiring.edge.log({ level: 'warn', message })
    this.withheld = true
    return undefined
  }

  /** A hub that does not answer holds up no member, and takes its cluster back when it does. */
  private compare(hub: Identity | undefined): void {
    const judge: Checked = (hubTrouble) => {
      if (hubTrouble && !lossIn(hubTrouble)) return this.finish(hubTrouble)
      this.claims.whenDecided(this, (holder) => {
        if (holder === this) return this.finish(undefined)
        // Its claim may be out of date.
        holder.check()
        this.finish(this.duplicateOf(holder))
      })
    }
    // A question that was already under way may fail for a cause that has passed.
    if (hub?.isUnknown()) hub.check((trouble) => (trouble ? hub.check(judge) : judge(undefined)))
    else judge(undefined)
  }

  private duplicateOf(holder: Identity): ApiResponse {
    const other = `${holder === this.claims.hub() ? 'the hub' : 'member'} ${JSON.stringify(holder.cluster)}`
    return noAnswer(`it is the same cluster as ${other}`, 'duplicate')
  }

  private finish(trouble: ApiResponse | undefined): void {
    const waiters = this.waiters ?? []
    this.waiters = undefined
    if (!trouble)
      this.lastsUntilMs = this.wiring.clock.now() + (this.withheld ? REFUSAL_LASTS_MS : IDENTITY_LASTS_MS)
    else if (lossIn(trouble)) this.listener.lost(trouble)
    for (const done of waiters) done(trouble)
  }
}
