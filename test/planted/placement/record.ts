// Records where each planted bug shows, so that the tests need not search. Run it after a change to the generators.

import { writeFileSync } from 'node:fs'
import { buildLibrary } from '../build.js'
import { contentBugs } from './content-bugs.js'
import { faultHandlingBugs } from './fault-handling-bugs.js'
import { ownershipBugs } from './ownership-bugs.js'
import { reportBugs } from './report-bugs.js'
import { rolloutBugs } from './rollout-bugs.js'
import { MAX_RECORDED_HISTORIES, RECORD, recorded, search } from './search.js'
import { selectionBugs } from './selection-bugs.js'
import { PLACEMENT_SUBJECT, ROLLOUT_SUBJECT, SELECTION_SUBJECT, TOUR_SUBJECT } from './subject.js'
import { tourBugs } from './tour-bugs.js'

const SUITES = [
  [ROLLOUT_SUBJECT, rolloutBugs],
  [SELECTION_SUBJECT, selectionBugs],
  [TOUR_SUBJECT, tourBugs],
  [PLACEMENT_SUBJECT, [...contentBugs, ...faultHandlingBugs, ...ownershipBugs, ...reportBugs]],
] as const

const names = SUITES.flatMap(([, bugs]) => bugs.map(({ name }) => name))
const record = Object.fromEntries(names.map((name) => [name, recorded[name]]))
let count = 0
for (const [subject, bugs] of SUITES) {
  const sound = await buildLibrary(subject, [])
  const campaign = sound.campaignOf({ ...sound.options, seed: 1 })
  for (const bug of bugs) {
    const { name, replacements, invariants } = bug
    const found = search(await buildLibrary(subject, replacements), bug)
    if (found && sound.playHistory(campaign, found.index).broken)
      throw new Error(`history ${found.index} fails without a planted bug`)
    const isExpected = found && invariants.includes(found.broken)
    const where = found ? `: ${found.broken} in history ${found.index}` : ''
    console.log(`${isExpected ? 'found ' : 'MISSED'} ${name}${where}`)
    if (isExpected) count++
    if (found) record[name] = { generator: found.generator, history: found.index }
    writeFileSync(RECORD, `${JSON.stringify(record, undefined, 2)}\n`)
  }
}
console.log(`${count} of ${names.length} bugs were found within ${MAX_RECORDED_HISTORIES} histories.`)
process.exitCode = count === names.length ? 0 : 1
