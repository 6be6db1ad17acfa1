import type { Clock, Transport } from '../../core/runtime/io/transport.js'
import { DelayLine } from './delay-line.js'

/** A transport whose watches all run late by the same time. */
export function lagging(transport: Transport, clock: Clock, lagMs: number): Transport {
  const late = <A>(
    open: (deliver: (item: A) => void) => () => void,
    deliver: (item: A) => void,
  ): (() => void) => {
    const line = new DelayLine(clock, deliver)
    const cancel = open((item) => line.push(item, lagMs))
    return () => {
      cancel()
      line.take()
    }
  }
  return {
    send: (cluster, request, answer) => transport.send(cluster, request, answer),
    watch: (cluster, request, deliver) => late((push) => transport.watch(cluster, request, push), deliver),
    watchKinds: (cluster, announce) => late((push) => transport.watchKinds(cluster, push), announce),
  }
}
