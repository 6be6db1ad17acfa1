import { expect, it } from 'vitest'
import { VersionHistory } from '../../../sim/faults/version-history.js'

it('forgets no more for a burst of writes in one instant than for one write', () => {
  const versionsAfter = (burst) => {
    const history = new VersionHistory()
    const timesMs = Array.from({ length: 16 }, (_, second) => second * 1000)
    for (const [index, atMs] of [...timesMs, ...Array(burst).fill(700_000)].entries())
      history.note({ metadata: { resourceVersion: String(index + 1) } }, atMs)
    return [9000, 700_000].map((atMs) => history.versionAt(atMs))
  }
  expect(versionsAfter(1)).toEqual([10, 17])
  expect(versionsAfter(4)).toEqual([10, 20])
})
