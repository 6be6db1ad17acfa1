import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { main } from '../../adapters/cli/program.js'

const folder = mkdtempSync(join(tmpdir(), 'fleetwright-'))
let browser

beforeAll(async () => {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim()
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
})
afterAll(async () => {
  await browser?.close()
  rmSync(folder, { recursive: true })
})

async function reportOf(scenario) {
  const file = join(folder, 'report.html')
  await main(['run', scenario, '--report', file], {
    workingFolder: '.',
    env: {},
    isTerminal: false,
    out() {},
    err() {},
  })
  const page = await browser.newPage({ viewport: { width: 1100, height: 640 } })
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  await page.goto(pathToFileURL(file).href)
  expect(requests).toEqual([pathToFileURL(file).href])
  return page
}

it('shows a lane a cluster, marks the failing step, and gives a write its diff on a click', async () => {
  const page = await reportOf('docs/examples/outage.yaml')
  expect(await page.locator('.names div').allTextContents()).toEqual(['time', 'steps', 'hub', 'eu', 'us'])
  expect(await page.locator('.step.failed').allTextContents()).toEqual(['8'])
  for (const shape of ['fault', 'crash', 'warning']) expect(await page.locator(`a.${shape}`).count()).toBe(1)
  const [fault, lane] = await Promise.all(
    [page.locator('a.fault'), page.locator('.names div').last()].map((each) => each.boundingBox()),
  )
  expect(fault.y).toBeGreaterThan(lane.y)

  expect(await page.locator('.detail:visible').count()).toBe(0)
  await page.getByTitle('controllers: apply ConfigMap default/flags').last().click()
  const diff = await page.locator('.detail:visible').innerText()
  expect(diff).toMatch(/in eu.*- data.theme: "light"\s+\+ data.theme: "dark"/s)
  // The picture in the README.
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT })
})

it("keeps users' text as text", async () => {
  const text = `"'><img src=x></pre></style><script>document.title='run'</script>`
  const object = {
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: '"><img src=x>', annotations: { a: text } },
  }
  const steps = [{ name: text, apply: object }, { partition: text }, { expectAbsent: object, within: '1s' }]
  writeFileSync(
    join(folder, 'odd.json'),
    JSON.stringify({ version: 1, name: text, clusters: [{ name: 'hub' }, { name: text }], steps }),
  )
  const page = await reportOf(join(folder, 'odd.json'))
  expect(await page.locator('img, script').count()).toBe(0)
  expect(await page.locator('h1').innerText()).toBe(`Failed: ${text}`)
  expect(await page.locator('.names div').last().innerText()).toBe(text)
  await page.locator('a.user').click()
  expect(await page.locator('.detail:visible').innerText()).toContain(JSON.stringify(text))
})
