import { renderError } from '../../objects/errors/render.js'
import type { Outage } from '../../objects/fleet.js'
import type { Kind, Labels } from '../../objects/object.js'
import { requestError } from '../../programs/request-error.js'
import { type ApiResponse, NO_ANSWER, noAnswer } from '../../programs/wire.js'
import type { Informer } from '../caches/informer.js'
import { WatchedKind } from '../caches/watched-kind.js'
import type { LogEntry } from '../io/exchange.js'
import type { Cancel } from '../io/transport.js'
import { Connection, type Peers } from '../requests/connection.js'
import type { Wiring } from '../requests/wiring.js'
import { Version } from './version.js'

export const notInFleet = (cluster: string): ApiResponse =>
  noAnswer(`the fleet has no cluster named ${cluster}`)

function logEntryOn(cluster: string, outage: Outage | undefined): LogEntry {
  if (!outage) return { level: 'info', message: `cluster ${cluster} answers again` }
  const { cause, message } = outage
  if (cause === 'duplicate')
    return { level: 'error', message: `cluster ${cluster} gets no writes: ${message}` }
  if (cause === 'moved') return { level: 'warn', message: `cluster ${cluster} is read anew: ${message}` }
  return {
    level: 'warn',
    message: `cluster ${cluster} does not answer${cause === 'unknown' ? '' : `: ${message}`}`,
  }
}

/** What the runtime holds for one cluster: its connection and its caches. */
export class Cluster {
  readonly connection: Connection
  private version: Version | undefined
  /** The kinds that may have objects. It stays empty unless a controller watches every kind. */
  readonly announcedKinds: Kind[] = []
  private readonly kinds: WatchedKind[] = []
  /** By kind and then by `apiVersion`, so that finding one builds no key. */
  private readonly kindsByName = new Map<string, Map<string, WatchedKind>>()
  private readonly kindListeners: ((kind: Kind) => void)[] = []
  private cancelKindWatch: Cancel | undefined

  constructor(
    readonly name: string,
    public labels: Labels,
    private readonly wiring: Wiring,
    peers: Peers,
    onOutageChanged: () => void,
  ) {
    this.connection = new Connection(name, wiring, peers, {
      outageChanged: (outage) => {
        wiring.edge.log(logEntryOn(name, outage))
        this.version?.forget()
        if (!outage) this.eachInformer((informer) => informer.retryNow())
        onOutageChanged()
      },
      moved: () => this.eachInformer((informer) => informer.startOver()),
    })
  }

  askVersion(answer: (response: ApiResponse) => void): void {
    this.version ??= new Version(this.connection, this.wiring.clock)
    this.version.ask(answer)
  }

  /** Nothing is sent until someone subscribes. */
  ofKind({ apiVersion, kind }: Kind): WatchedKind {
    return this.kindsByName.get(kind)?.get(apiVersion) ?? this.addKind(apiVersion, kind)
  }

  private addKind(apiVersion: string, kind: string): WatchedKind {
    let lastMessage = ''
    const watched = new WatchedKind(this.connection, this.wiring, (phase, response) => {
      // A lost cluster is logged once, not once an informer; an expired watch is routine.
      if (response.status === NO_ANSWER || response.status === 410) return
      const error = requestError(this.name, { verb: 'list', apiVersion, kind }, response)
      const message = renderError({ ...error, request: `${phase} ${kind}` })
      // A kind can stay unknown for good, and saying so once is enough.
      if (error._tag !== 'UnknownKind' || message !== lastMessage)
        this.wiring.edge.log({ level: 'warn', message })
      lastMessage = message
    })
    this.kinds.push(watched)
    this.kindsByName.set(kind, (this.kindsByName.get(kind) ?? new Map()).set(apiVersion, watched))
    return watched
  }

  onEveryKind(listener: (kind: Kind) => void): void {
    this.kindListeners.push(listener)
    this.announcedKinds.forEach(listener)
    this.cancelKindWatch ??= this.wiring.edge.watchKinds(this.name, (kind) => {
      this.announcedKinds.push(kind)
      for (const each of this.kindListeners) each(kind)
    })
  }

  close(): void {
    this.connection.close(notInFleet(this.name))
    this.version?.close()
    this.cancelKindWatch?.()
    this.eachInformer((informer) => informer.stop())
  }

  private eachInformer(action: (informer: Informer) => void): void {
    for (const kind of this.kinds) kind.eachInformer(action)
  }
}
