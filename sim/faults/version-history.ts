import type { KubeObject } from '../../core/objects/object.js'

/** Servers forget older versions after about five minutes anyway. */
const MEMORY_MS = 10 * 60_000

/** Which resource version a cluster had reached when, as far as its answers have shown. */
export class VersionHistory {
  /** A sample is one place in both. Plain numbers take a fraction of the room of objects. */
  private readonly timesMs: number[] = []
  private readonly versions: number[] = []

  /** Takes any object or list. */
  note(body: unknown, nowMs: number): void {
    const version = Number((body as Partial<KubeObject> | undefined)?.metadata?.resourceVersion)
    const { timesMs, versions } = this
    if (!(version > (versions[versions.length - 1] ?? 0))) return
    if (timesMs[timesMs.length - 1] === nowMs) return void (versions[timesMs.length - 1] = version)
    timesMs.push(nowMs)
    versions.push(version)
    const middle = timesMs.length >> 1
    if ((timesMs[middle] ?? nowMs) >= nowMs - MEMORY_MS) return
    timesMs.splice(0, middle)
    versions.splice(0, middle)
  }

  /** Before the first sample, the first. */
  versionAt(timeMs: number): number | undefined {
    const place = this.timesMs.findLastIndex((atMs) => atMs <= timeMs)
    return this.versions[Math.max(0, place)]
  }
}
