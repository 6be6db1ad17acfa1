import { seededRandom } from '../../../../../sim/world/random.js'

/** A schema and its rules depend on each other too much for combinators, so they are drawn from one seed. */
export function diceOf(seed: number) {
  const random = seededRandom(seed)
  const chance = (probability: number) => random() < probability
  return {
    chance,
    pick: <A>(...options: readonly A[]): A => options[Math.floor(random() * options.length)]!,
    /** For spreading. */
    sometimes: <A>(probability: number, value: A) => (chance(probability) ? value : undefined),
    seed: () => Math.floor(random() * 2 ** 31),
  }
}

export type Dice = ReturnType<typeof diceOf>
