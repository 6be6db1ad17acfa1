import { readFileSync } from 'node:fs'
import type { Library } from '../build.js'

export const MAX_RECORDED_HISTORIES = 1000
export const RECORD = new URL('histories.json', import.meta.url)

/** By bug, a history of seed 1 that showed it. Its generator is the one to try first when the histories change. */
export const recorded: Partial<Record<string, { generator: string; history: number }>> = JSON.parse(
  readFileSync(RECORD, 'utf8'),
)

/** The first history that fails, of those that are likeliest to. */
export function search({ campaignOf, playHistory, options }: Library, { name }: { name: string }) {
  const campaign = campaignOf({ ...options, seed: 1 })
  const { generators = [] } = options
  const generatorOf = (index: number) => generators[index % generators.length].name
  const { generator, history } = recorded[name] ?? {}
  const rank = (index: number) => (generatorOf(index) !== generator ? 2 : index === history ? 0 : 1)
  const indexes = Array.from({ length: MAX_RECORDED_HISTORIES }, (_, index) => index)
  for (const index of indexes.sort((left, right) => rank(left) - rank(right))) {
    const { broken } = playHistory(campaign, index)
    if (broken) return { campaign, index, broken, generator: generatorOf(index) }
  }
  return undefined
}
