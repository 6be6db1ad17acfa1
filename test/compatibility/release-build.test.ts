import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { buildRelease } from './release-build.js'

test("a clone without the release's commit is a failure that says what to do", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  execFileSync('git', ['init', '--quiet', folder])
  await expect(buildRelease('0.1.0', folder)).rejects.toThrow(/commit 4c04f92.*whole history/)
})
