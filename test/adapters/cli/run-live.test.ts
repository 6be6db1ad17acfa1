import { expect, it } from 'vitest'
import { liveRun } from '../../../adapters/cli/run/run-live.js'

async function notesFor(invariants) {
  const notes = []
  const io = { workingFolder: '.', env: {}, isTerminal: false, out() {}, err: (text) => notes.push(text) }
  await liveRun('kubeconfig', io).check([{ scenario: { invariants } }])
  return notes
}

it('names the listed invariants that real clusters cannot check', async () => {
  expect(await notesFor(['converges', 'does-not-throw', 'ends-the-same'])).toEqual([
    'note: these invariants are not checked on real clusters: converges, ends-the-same\n',
  ])
  expect(await notesFor(['does-not-throw'])).toEqual([])
  expect(await notesFor(undefined)).toEqual([])
})
