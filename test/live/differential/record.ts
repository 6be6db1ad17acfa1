import { readFileSync, writeFileSync } from 'node:fs'
import { parse, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Sequence } from '../../sim/apiserver/recorded/sequence.js'
import { describeOutcome, startHarness } from './harness.js'

const fixtures = new URL('../../sim/apiserver/recorded/fixtures/', import.meta.url)
const WATCH_SECONDS = 3

async function readSequences(file: string): Promise<Sequence[]> {
  if (!file.endsWith('.jsonl')) return (await import(pathToFileURL(resolve(file)).href)).default
  const lines = readFileSync(file, 'utf8').trim().split('\n')
  return lines.map((line) => JSON.parse(line))
}

const files = process.argv.slice(2)
if (files.length === 0) {
  console.error(
    'usage: npm run record:apiserver -- FILE...  (modules that export sequences, or .jsonl files)',
  )
  process.exit(2)
}
const lists = await Promise.all(files.map(readSequences))
const harness = await startHarness()
try {
  for (const [index, sequences] of lists.entries()) {
    const outcomes = await Promise.all(sequences.map((sequence) => harness.compare(sequence, WATCH_SECONDS)))
    const lines = outcomes.map(({ recording }) => `${JSON.stringify(recording)}\n`)
    writeFileSync(new URL(`${parse(files[index]!).name}.jsonl`, fixtures), lines.join(''))
    for (const outcome of outcomes) console.log(describeOutcome(outcome))
    if (outcomes.some(({ disagreement }) => disagreement)) process.exitCode = 1
  }
} finally {
  await harness.stop()
}
