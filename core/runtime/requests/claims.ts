import type { Cancel, Clock } from '../io/transport.js'

/** How long a member that is slow to say who it is holds up those that were asked after it. */
const HEAD_START_MS = 1_000

interface Claim {
  readonly uid: string
  /** The lowest wins. */
  readonly rank: number
}

/**
 * Which name has the right to each cluster: the hub, and otherwise the one that was asked first. Names
 * that start together are asked in the order in which they joined, so every process picks the same one.
 */
export class Claims<Name extends { readonly cluster: string }> {
  private readonly claims = new Map<Name, Claim>()
  private readonly claimants = new Map<string, Name[]>()
  /** Names whose first answer is awaited, by rank. */
  private readonly awaited = new Map<Name, { readonly rank: number; readonly cancel: Cancel }>()
  private undecided: { readonly name: Name; readonly decide: () => void }[] = []
  private hubName: Name | undefined
  private lastRank = 0

  constructor(
    private readonly hubCluster: string,
    private readonly clock: Clock,
  ) {}

  enter(name: Name): void {
    if (name.cluster === this.hubCluster) this.hubName = name
  }

  hub(): Name | undefined {
    return this.hubName
  }

  /** The rank of whatever this question shows. */
  ask(name: Name, isFirst: boolean): number {
    if (name === this.hubName) return 0
    const rank = ++this.lastRank
    if (isFirst)
      this.awaited.set(name, { rank, cancel: this.clock.after(HEAD_START_MS, () => this.answered(name)) })
    return rank
  }

  answered(name: Name): void {
    const [first] = this.awaited.keys()
    this.awaited.get(name)?.cancel()
    this.awaited.delete(name)
    if (name !== first) return
    const { undecided } = this
    this.undecided = []
    for (const each of undecided) {
      if (this.mustWait(each.name)) this.undecided.push(each)
      else each.decide()
    }
  }

  /** Gives the names that lose the cluster to this one. */
  claim(name: Name, uid: string, rank: number): readonly Name[] {
    this.release(name)
    const rivals = this.claimants.get(uid) ?? []
    this.claims.set(name, { uid, rank })
    const ranked = [...rivals, name].sort((a, b) => this.rankOf(a) - this.rankOf(b))
    this.claimants.set(uid, ranked)
    return ranked[0] === name ? rivals : []
  }

  /** Tells who has the right to the name's cluster, once no earlier question can change that. */
  whenDecided(name: Name, tell: (holder: Name) => void): void {
    const decide = (): void => {
      const claim = this.claims.get(name)
      tell((claim && this.claimants.get(claim.uid)?.[0]) ?? name)
    }
    if (this.mustWait(name)) this.undecided.push({ name, decide })
    else decide()
  }

  withdraw(name: Name): void {
    this.release(name)
    this.undecided = this.undecided.filter((each) => each.name !== name)
    this.answered(name)
  }

  private mustWait(name: Name): boolean {
    const [first] = this.awaited.values()
    return first !== undefined && first.rank < this.rankOf(name)
  }

  private rankOf(name: Name): number {
    return this.claims.get(name)?.rank ?? 0
  }

  private release(name: Name): void {
    const claim = this.claims.get(name)
    if (!claim) return
    this.claims.delete(name)
    const others = this.claimants.get(claim.uid)?.filter((each) => each !== name) ?? []
    if (others.length > 0) this.claimants.set(claim.uid, others)
    else this.claimants.delete(claim.uid)
  }
}
