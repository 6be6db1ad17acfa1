import { valueAt } from '../../core/objects/json/fields.js'
import { Host } from '../../core/runtime/host.js'
import type { Input } from '../../core/runtime/runtime.js'
import type { Fuse } from './fault.js'

/** A process that can freeze. Its answers, watch events and timers then wait, while the clock runs on. */
export class PausableHost extends Host {
  private pause: { readonly fuse: Fuse; readonly held: Input[]; hasMessages: boolean } | undefined

  override feed(input: Input): void {
    if (!this.pause) return super.feed(input)
    this.pause.fuse.fired = true
    this.pause.held.push(input)
    this.pause.hasMessages ||= input.type !== 'tick' && valueAt(input, 'value', 'type') !== 'BOOKMARK'
  }

  freeze(): Fuse {
    this.pause ??= { fuse: { fired: false }, held: [], hasMessages: false }
    return this.pause.fuse
  }

  thaw(): void {
    const held = this.pause?.held ?? []
    this.pause = undefined
    for (const input of held) this.feed(input)
  }

  isFrozen(): boolean {
    return this.pause !== undefined
  }

  holdsMessages(): boolean {
    return this.pause?.hasMessages ?? false
  }
}
