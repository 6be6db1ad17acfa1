// Mutation testing with the fuzzer as the only test. The unchanged controller must pass the same histories.

import { fork } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { seededRandom } from '../../../sim/world/random.js'
import { mutantsOf } from './mutants.js'
import type { Progress, Trial } from './trial.js'

const FOLDERS = ['core/placement', 'core/sync', 'core/programs/snapshot-store']
/** No history takes nearly this long. */
const HANG_MS = 60_000

type Verdict = Extract<Progress, { verdict: string }>

const run = (trial: Trial) =>
  new Promise<Verdict>((resolve) => {
    const child = fork(new URL('trial.ts', import.meta.url), { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] })
    const end = (verdict: Verdict) => {
      clearTimeout(watchdog)
      child.kill('SIGKILL')
      resolve(verdict)
    }
    const watchdog = setTimeout(() => end({ verdict: 'killed', detail: 'a history never ended' }), HANG_MS)
    child.on('message', (progress: Progress) => ('verdict' in progress ? end(progress) : watchdog.refresh()))
    child.on('exit', () => end({ verdict: 'killed', detail: 'the run crashed' }))
    child.send(trial)
  })

const [count, seed, histories = 1000] = process.argv.slice(2).map(Number)
if (![count, seed, histories].every((number) => Number.isSafeInteger(number) && number > 0)) {
  console.error('usage: npm run test:mutants -- COUNT SEED [HISTORIES]')
  process.exit(2)
}

const files = FOLDERS.flatMap((folder) =>
  readdirSync(folder, { recursive: true }).map((name) => `${folder}/${String(name)}`),
)
const random = seededRandom(seed, 'mutants')
const mutants = files
  .filter((file) => file.endsWith('.ts'))
  .sort()
  .flatMap((file) => mutantsOf(file, readFileSync(file, 'utf8')))
  .map((mutant) => ({ ...mutant, rank: random() }))
  .sort((left, right) => left.rank - right.rank)

const { file, from } = mutants.find(({ name }) => name.startsWith('core/sync/copy.ts'))!.replacement
const control = await run({ replacement: { file, from, to: from }, seed, histories })
if (control.verdict !== 'survived') {
  console.error(`the unchanged controller fails, so no kill would mean anything: ${control.detail}`)
  process.exit(1)
}

let [tried, killed] = [0, 0]
for (const { name, replacement } of mutants) {
  if (tried === count) break
  const { verdict, detail } = await run({ replacement, seed, histories })
  console.log(`${verdict.padEnd(8)} ${name} (${detail})`)
  if (verdict !== 'unused') tried++
  if (verdict === 'killed') killed++
}
console.log(`${killed} of ${tried} mutants were killed, drawn from ${mutants.length}.`)
