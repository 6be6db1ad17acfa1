import type { ServerResponse } from 'node:http'

const MAX_HELD_BYTES = 16 * 2 ** 20
const MAX_HELD_BYTES_IN_ALL = 128 * 2 ** 20
const MAX_STALL_MS = 60_000

/**
 * Writes lines as fast as a client reads them. A client that falls too far behind, or stops reading,
 * is cut off; it resumes from the last version that it saw, as it does with the real server.
 */
export class WatchStream {
  private held: Buffer[] = []
  private heldBytes = 0
  /** Set while the client has not taken what was written. */
  private stall: NodeJS.Timeout | undefined
  private isEnding = false

  /** The backlog may be a whole cluster, so its lines are made only as the client takes them. */
  constructor(
    private readonly response: ServerResponse,
    private readonly backlog: Iterator<string>,
    private readonly heldInAll: { bytes: number },
  ) {
    response.on('drain', () => this.resume())
    response.on('close', () => this.release())
    response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-cache, private' })
    response.flushHeaders()
    this.resume()
  }

  write(line: string): void {
    if (this.isEnding || this.response.destroyed) return
    if (!this.stall) return this.pass(line)
    const bytes = Buffer.from(line)
    this.held.push(bytes)
    this.count(bytes.length)
    if (this.heldBytes > MAX_HELD_BYTES || this.heldInAll.bytes > MAX_HELD_BYTES_IN_ALL) this.cutOff()
  }

  /** Ends once all that was written has gone out. */
  end(): void {
    this.isEnding = true
    if (!this.stall) this.response.end()
  }

  private pass(line: string | Buffer): void {
    if (!this.response.write(line)) this.stall ??= setTimeout(() => this.cutOff(), MAX_STALL_MS)
  }

  private resume(): void {
    clearTimeout(this.stall)
    this.stall = undefined
    while (!this.stall) {
      const next = this.backlog.next()
      if (next.done) break
      this.pass(next.value)
    }
    let sent = 0
    for (let line = this.held[0]; line && !this.stall; line = this.held[++sent]) {
      this.count(-line.length)
      this.pass(line)
    }
    this.held.splice(0, sent)
    if (this.isEnding) this.end()
  }

  private count(bytes: number): void {
    this.heldBytes += bytes
    this.heldInAll.bytes += bytes
  }

  private cutOff(): void {
    this.release()
    this.response.destroy()
  }

  private release(): void {
    clearTimeout(this.stall)
    this.count(-this.heldBytes)
    this.held = []
  }
}
