import { readFileSync, readdirSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { type Recording, playSimulated } from './simulated.js'

const folder = new URL('fixtures/', import.meta.url)

describe.each(readdirSync(folder))('recorded from kube-apiserver 1.34: %s', (file) => {
  const lines = readFileSync(new URL(file, folder), 'utf8').trim().split('\n')
  it.each(lines.map((line): Recording => JSON.parse(line)))('$name', async (recording) => {
    const { answers, events } = await playSimulated(recording, recording.seconds)
    for (const [index, step] of recording.steps.entries()) {
      expect(answers[index], `step ${index}: ${JSON.stringify(step)}`).toEqual(recording.answers[index])
    }
    expect(events).toEqual(recording.events)
  })
})
