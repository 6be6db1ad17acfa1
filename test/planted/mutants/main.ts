// Mutation testing with the fuzzer as the only test.

import { hash } from 'node:crypto'
import { Bench } from './bench.js'
import { allMutants } from './mutants.js'

const [count, seed, histories = 1000] = process.argv.slice(2).map(Number)
if (![count, seed, histories].every((number) => Number.isSafeInteger(number) && number > 0)) {
  console.error('usage: npm run test:mutants -- COUNT SEED [HISTORIES]')
  process.exit(2)
}

const mutants = allMutants()
const namesakes = new Map<string, number>()

/** It leaves out line and column, so that an edit elsewhere draws nearly the same sample. */
function rankOf(name: string): string {
  const change = name.replace(/:\d+:\d+:/, '')
  namesakes.set(change, (namesakes.get(change) ?? 0) + 1)
  return hash('sha256', `${seed} ${namesakes.get(change)} ${change}`)
}

const sample = mutants
  .map(({ name }, id) => ({ id, rank: rankOf(name) }))
  .sort((left, right) => (left.rank < right.rank ? -1 : 1))
  .slice(0, count)
  .map(({ id }) => id)

const bench = new Bench(mutants, sample, seed, histories)
try {
  await bench.control()
  const unreached = bench.reaching.filter((each) => each.size === 0).length
  console.log(`Of all ${mutants.length} mutants, ${unreached} differ in none of ${histories} histories.`)
  let killed = 0
  for await (const { mutant, verdict, detail } of bench.verdicts()) {
    console.log(`${verdict.padEnd(8)} ${mutants[mutant].name} (${detail})`)
    if (verdict === 'killed') killed++
  }
  console.log(`${killed} of ${sample.length} mutants were killed.`)
} finally {
  bench.stop()
}
