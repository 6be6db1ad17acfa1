import type { KubeObject } from '../../core/objects/object.js'

/** Servers forget older versions after about five minutes anyway. */
const MEMORY_MS = 10 * 60_000

/** Which resource version a cluster had reached when, as far as its answers have shown. */
export class VersionHistory {
  private samples: { readonly atMs: number; version: number }[] = []

  /** Takes any object or list. */
  note(body: unknown, nowMs: number): void {
    const version = Number((body as Partial<KubeObject> | undefined)?.metadata?.resourceVersion)
    const last = this.samples.at(-1)
    if (!(version > (last?.version ?? 0))) return
    if (last?.atMs === nowMs) return void (last.version = version)
    this.samples.push({ atMs: nowMs, version })
    const middle = this.samples.length >> 1
    if ((this.samples[middle]?.atMs ?? nowMs) < nowMs - MEMORY_MS) this.samples = this.samples.slice(middle)
  }

  /** Before the first sample, the first. */
  versionAt(timeMs: number): number | undefined {
    return (this.samples.findLast(({ atMs }) => atMs <= timeMs) ?? this.samples[0])?.version
  }
}
