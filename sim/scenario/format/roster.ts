import { describeUnknown } from '../../../core/objects/text/nearest.js'

/** Follows which clusters are in the fleet. Each method returns what is wrong, or undefined. */
export class Roster {
  private readonly present: Set<string>
  private readonly known: Set<string>
  private readonly hub: string | undefined

  constructor(names: readonly string[]) {
    this.present = new Set(names)
    this.known = new Set(names)
    this.hub = names[0]
  }

  /** Those that have left included: they still answer. */
  names(): readonly string[] {
    return [...this.known]
  }

  requireKnown(name: string): string | undefined {
    return this.known.has(name) ? undefined : describeUnknown('cluster', name, this.names())
  }

  requirePresent(name: string): string | undefined {
    if (this.present.has(name)) return undefined
    return this.requireKnown(name) ?? `cluster ${JSON.stringify(name)} has left the fleet`
  }

  join(name: string): string | undefined {
    if (this.present.has(name)) return `cluster ${JSON.stringify(name)} is already in the fleet`
    this.present.add(name)
    this.known.add(name)
    return undefined
  }

  leave(name: string): string | undefined {
    if (name === this.hub) return 'the hub cannot leave the fleet'
    const objection = this.requirePresent(name)
    this.present.delete(name)
    return objection
  }
}

export const requireInstance = (instance: unknown, instances: number): string | undefined =>
  typeof instance === 'number' && instance >= instances
    ? `there is no instance ${instance}: they count from 0, and instances is ${instances}`
    : undefined
