import { Recent } from '../../programs/recent.js'

// A constant, too, is new when it is first seen, and a factory makes several with one source text.
// So only this many passes in which a text is new again, and stays unrepeated, show an inline function.
const PASSES_OF_ONE_TARGET = 3
const PASSES_OF_ANY_TARGETS = 5
const MAX_TEXTS = 1_024

/** One for each pass, which it stands for without keeping it alive. */
interface Visitor {
  readonly targetKey: string
}

interface Memory {
  readonly state: unknown
  /** Until a second pass asks for it. */
  onlyVisitor: Visitor | undefined
}

/** One controller's `memory`. State lives as long as its `create`, so an inline one leaves nothing behind. */
export class Memories {
  private readonly memories = new WeakMap<() => unknown, Memory>()
  /** By source text, the passes that brought a function which no other pass has used. Gone once it has warned. */
  private suspects: Recent<Set<Visitor>> | undefined = new Recent(MAX_TEXTS)

  constructor(private readonly warn: (message: string) => void) {}

  recall(create: () => unknown, visitor: Visitor): unknown {
    const known = this.memories.get(create)
    if (known?.onlyVisitor && known.onlyVisitor !== visitor) {
      this.suspects?.get(String(create))?.delete(known.onlyVisitor)
      known.onlyVisitor = undefined
    }
    if (known) return known.state
    const state = create()
    this.memories.set(create, { state, onlyVisitor: visitor })
    this.suspect(String(create), visitor)
    return state
  }

  private suspect(text: string, visitor: Visitor): void {
    if (!this.suspects) return
    const visitors = (this.suspects.get(text) ?? new Set<Visitor>()).add(visitor)
    this.suspects.set(text, visitors)
    const ofThisTarget = [...visitors].filter(({ targetKey }) => targetKey === visitor.targetKey)
    if (ofThisTarget.length < PASSES_OF_ONE_TARGET && visitors.size < PASSES_OF_ANY_TARGETS) return
    this.suspects = undefined
    this.warn(
      'memory: create is a new function on every pass, so its state is never kept; define it once, outside reconcile',
    )
  }
}
