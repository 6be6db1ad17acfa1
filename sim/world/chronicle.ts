import { ServerWarnings } from '../../core/runtime/io/server-warnings.js'
import type { Cancel, Clock, Transport } from '../../core/runtime/io/transport.js'
import { IDENTITY_READ } from '../../core/runtime/requests/identity.js'
import type { Actor, Happening } from './stage.js'

type Untimed<A> = A extends unknown ? Omit<A, 'atMs'> : never

/** Tells a world's observers what happens. */
export class Chronicle {
  /** Counts all that could change what a check sees. */
  activity = 0
  private readonly listeners = new Set<(happening: Happening) => void>()
  private readonly startMs: number
  private readonly warnings = new ServerWarnings((message) =>
    this.tell({ type: 'log', actor: 'controllers', level: 'warn', message, byServer: true }),
  )

  constructor(
    private readonly clock: Clock,
    /** Hears each object or list that a cluster has shown to anyone. */
    private readonly noteVersion: (cluster: string, body: unknown) => void,
  ) {
    this.startMs = clock.now()
  }

  elapsedMs(): number {
    return this.clock.now() - this.startMs
  }

  observe(listener: (happening: Happening) => void): Cancel {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  tell(untimed: Untimed<Happening>): void {
    this.pass(Object.assign(untimed, { atMs: this.elapsedMs() }))
  }

  private pass(happening: Happening): void {
    if (happening.type === 'request') this.noteVersion(happening.cluster, happening.response.body)
    if (happening.actor !== 'user') this.activity++
    for (const listener of this.listeners) listener(happening)
  }

  recorded(actor: Actor, transport: Transport): Transport {
    return {
      send: (cluster, request, answer) => {
        // The runtime's own upkeep: no step counts it or waits for it.
        if (request === IDENTITY_READ) return transport.send(cluster, request, answer)
        transport.send(cluster, request, (response) => {
          this.pass({ type: 'request', actor, cluster, request, response, atMs: this.elapsedMs() })
          if (actor === 'controllers') this.warnings.note(cluster, request, response)
          answer(response)
        })
      },
      watch: (cluster, request, deliver) => {
        this.tell({ type: 'watch', actor, cluster, request })
        return transport.watch(cluster, request, (event) => {
          if (event.type !== 'END') this.noteVersion(cluster, event.object)
          deliver(event)
        })
      },
      watchKinds: (cluster, announce) => transport.watchKinds(cluster, announce),
    }
  }
}
