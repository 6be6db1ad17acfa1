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

async function reportOf(...scenarios) {
  const file = join(folder, 'report.html')
  await main(['run', ...scenarios, '--report', file], {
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

const linesOf = async (scope) =>
  (await scope.locator('.line:visible').allInnerTexts()).map((line) =>
    line.replace(/\s+/g, ' ').replace(/^\S+ /, ''),
  )
const rowsOf = (page) =>
  page
    .locator('.revisions tbody tr:visible')
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())))

function scenarioFile(name, clusters, steps, controllers = []) {
  const file = join(folder, `${name}.json`)
  writeFileSync(file, JSON.stringify({ version: 1, name, controllers, clusters, steps }))
  return file
}

it("tells the story step by step, and each member's revisions", async () => {
  const page = await reportOf('docs/examples/outage.yaml')
  const chapters = page.locator('.chapter:has(.number)')
  expect(await chapters.locator('.number').allTextContents()).toEqual([...'12345678'])
  expect(await linesOf(chapters.nth(4))).toEqual([
    'hub The step updated ConfigMap default/flags: data.theme "light" → "dark"',
  ])
  expect(await linesOf(chapters.nth(5))).toContain('The controllers crash')
  expect(await chapters.last().locator('h3').innerText()).toBe(
    '8 expect ConfigMap flags in us failed after 1m',
  )
  expect(await rowsOf(page)).toEqual([
    ['eu', 'rev 0', 'rev 1'],
    ['us', 'rev 0', 'rev 0 Unreachable'],
  ])
})

it('filters by cluster, by object and by both, in that run alone', async () => {
  const page = await reportOf(
    'docs/examples/outage.yaml',
    scenarioFile(
      'other',
      [{ name: 'hub' }],
      [{ apply: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } } }],
    ),
  )
  const [run, other] = [page.locator('article').first(), page.locator('article').last()]
  const all = await linesOf(run)
  const created = (cluster, object) => `${cluster} The controllers created ${object}`
  const [flags, crash] = ['ConfigMap default/flags', 'The controllers crash']
  const edit = `updated ${flags}: data.theme "light" → "dark"`

  await run.locator('.by-cluster').selectOption({ label: 'us' })
  expect((await linesOf(run)).sort()).toEqual([
    crash,
    created('us', flags),
    created('us', 'Secret default/database'),
  ])
  expect((await rowsOf(run)).map(([name]) => name)).toEqual(['us'])
  await run.locator('.by-object').selectOption({ label: flags })
  expect(await linesOf(run)).toEqual([created('us', flags), crash])
  expect(await run.locator('a.write:visible').count()).toBe(1)
  await run.locator('.by-cluster').selectOption({ label: 'all' })
  expect((await linesOf(run)).sort()).toEqual([
    crash,
    created('eu', flags),
    `eu The controllers ${edit}`,
    `hub The step created ${flags}`,
    `hub The step ${edit}`,
    created('us', flags),
  ])
  // The picture in the README.
  if (process.env.SCREENSHOT) {
    await page.setViewportSize({ width: 1100, height: 1060 })
    await page.evaluate(() => scrollTo(0, 0))
    await page.screenshot({ path: process.env.SCREENSHOT })
  }
  expect(await linesOf(other)).toEqual(['hub The step created ConfigMap default/a'])
  await run.getByRole('button', { name: 'Reset' }).click()
  expect(await linesOf(run)).toEqual(all)
})

it("folds Kubernetes' own writes away, and unfolds them by keyboard for a step or for all", async () => {
  const pod = (name) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name },
    spec: { containers: [{ name: 'a', image: 'a' }] },
  })
  const steps = [{ apply: pod('one') }, { wait: '5s' }, { apply: pod('two') }, { wait: '5s' }]
  const page = await reportOf(scenarioFile('pods', [{ name: 'hub', nodes: 1 }], steps))
  const touched = async () => [
    ...new Set(
      (await linesOf(page)).flatMap((line) => /^hub Kubernetes .* Pod default\/(\w+)/.exec(line)?.[1] ?? []),
    ),
  ]
  expect(await linesOf(page)).toEqual(
    ['one', 'two'].map((name) => `hub The step created Pod default/${name}`),
  )

  await page.locator('.line:visible').first().focus()
  for (const key of ['Tab', 'Space']) await page.keyboard.press(key)
  expect(await touched()).toEqual(['one'])
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key)
  await page.locator('.detail:visible').waitFor()
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key)
  await page.locator('.detail:visible').waitFor({ state: 'hidden' })
  await page.keyboard.press('Tab')
  expect(await page.locator('.line:focus').innerText()).toMatch(
    /Kubernetes updated the status of Pod default\/one.*Running/,
  )

  await page.getByLabel("Show Kubernetes' own writes").press('Space')
  expect(await touched()).toEqual(['one', 'two'])
  await page.locator('.by-object').selectOption({ label: 'Pod default/two' })
  expect(await touched()).toEqual(['two'])

  await page.getByRole('button', { name: 'Reset' }).click()
  await page.locator('a.system').last().click()
  expect(await page.locator('.detail:visible').innerText()).toContain('+ status.phase: "Running"')
})

it("shows a rollout's stage and state above the members, each from the moment of its turn", async () => {
  const flags = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'flags' } }
  const placement = (spec) => ({
    apiVersion: 'fleetwright.dev/v1alpha1',
    kind: 'Placement',
    metadata: { name: 'web' },
    spec,
  })
  const stages = [
    { name: 'canary', clusterSelector: { matchLabels: { ring: 'canary' } }, soak: '1m' },
    { name: 'prod', approval: true },
  ]
  const steps = [
    {
      apply: [
        flags,
        placement({ resourceSelectors: [{ apiVersion: 'v1', kind: 'ConfigMap' }], rollout: { stages } }),
      ],
    },
    { wait: '5m' },
    { patch: placement({ rollout: { approved: { prod: 0 } } }) },
    { wait: '5m' },
  ]
  const clusters = [{ name: 'hub' }, { name: 'lab', labels: { ring: 'canary' } }, { name: 'eu' }]
  const page = await reportOf(scenarioFile('stages', clusters, steps, ['placement']))
  const [rollout, ...members] = await rowsOf(page)
  expect(rollout.join()).toMatch(/canary Soaking,rev 0 prod AwaitingApproval,.*rev 0 Complete$/)
  expect(members).toEqual([
    ['lab', '', 'rev 0'],
    ['eu', '', 'rev 0'],
  ])
  const leftOf = async (cell) => (await cell.boundingBox()).x
  const waiting = await leftOf(page.locator('.rollout td', { hasText: 'AwaitingApproval' }))
  const [lab, eu] = await Promise.all((await page.locator('tr.filtered .revision-0').all()).map(leftOf))
  expect([lab < waiting, eu > waiting]).toEqual([true, true])
})
