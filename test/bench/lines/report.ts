import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Line } from '../line.js'
import { commandPath } from '../package-under-test.js'
import { bestOf, elapsedMs, rounded } from '../stopwatch.js'

const OBJECTS = 2000
const MAX_RATIO = 1.5

function scenarioOf(kind: string, field: string): object {
  const apply = Array.from({ length: OBJECTS }, (_, index) => ({
    apiVersion: 'v1',
    kind,
    metadata: { name: `app-${index}`, namespace: 'default' },
    [field]: { user: `user-of-${index}`, password: `password-of-${index}` },
  }))
  return { version: 1, name: kind, clusters: [{ name: 'hub' }], steps: [{ apply }] }
}

async function reportMs(folder: string, kind: string, field: string): Promise<number> {
  const [scenario, report] = [join(folder, 'scenario.yaml'), join(folder, 'report.html')]
  writeFileSync(scenario, JSON.stringify(scenarioOf(kind, field)))
  const tookMs = await elapsedMs(() =>
    execFileSync(process.execPath, [commandPath, 'run', scenario, '--report', report]),
  )
  const page = readFileSync(report, 'utf8')
  if (!page.includes(`app-${OBJECTS - 1}`)) throw new Error(`the report lacks the last ${kind}`)
  if (page.includes('password-of-') === (kind === 'Secret'))
    throw new Error("a report must show ConfigMaps' values, and hide Secrets'")
  return tookMs
}

const line: Line = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'fleetwright-bench-'))
  const { secrets, configMaps } = await bestOf(3, {
    secrets: () => reportMs(folder, 'Secret', 'stringData'),
    configMaps: () => reportMs(folder, 'ConfigMap', 'data'),
  }).finally(() => rmSync(folder, { recursive: true }))
  return [
    {
      work: '`run --report`, 2,000 Secrets',
      measured: `${rounded(secrets)} ms`,
      baseline: `2,000 ConfigMaps: ${rounded(configMaps)} ms`,
      result: `${rounded(secrets / configMaps)} times the time`,
      target: `at most ${MAX_RATIO}`,
      met: secrets <= MAX_RATIO * configMaps,
    },
  ]
}

export default line
