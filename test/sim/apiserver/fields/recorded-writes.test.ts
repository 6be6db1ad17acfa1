import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { observed, replay } from './replay.js'

// Applies and patches of every type, with the answers of kube-apiserver 1.34. One object a line.
const histories = readFileSync(new URL('fixtures/recorded-writes.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

test.each(histories)('content, owners and refusals match the real server: $name', ({ kind, steps }) => {
  let live
  for (const [index, step] of steps.entries()) {
    expect(replay(kind, live, step), `step ${index}`).toEqual(observed(step))
    if (step.status < 300) live = step.answer
  }
})
