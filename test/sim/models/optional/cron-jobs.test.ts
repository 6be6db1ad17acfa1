import { expect, test } from 'vitest'
import { simulate } from '../../../../sim/index.js'
import { timesOf } from '../../../../sim/models/workloads/cron-job/schedule.js'
import { cronJob } from './manifests.js'

const JOB = { apiVersion: 'batch/v1', kind: 'Job' }
const FIRST_MINUTE = Date.UTC(2030, 0, 1) / 60_000

function start(spec: object, models = ['jobs', 'cronJobs']) {
  const fleet = simulate({ clusters: [{ name: 'hub', nodes: 1, models }], controllers: [] })
  fleet.apply(cronJob('a', '* * * * *', spec))
  const minutes = () => fleet.list(JOB).map(({ metadata }) => Number(metadata.name.slice(2)) - FIRST_MINUTE)
  return { fleet, minutes }
}

test('a Job runs each minute, and the last three are kept', () => {
  const { fleet, minutes } = start({})
  fleet.wait('330s')
  expect(minutes()).toEqual([3, 4, 5])
  const status = {
    lastScheduleTime: '2030-01-01T00:05:00Z',
    lastSuccessfulTime: '2030-01-01T00:05:06Z',
    active: null,
  }
  fleet.expect({ ...cronJob('a', '* * * * *'), status }, { within: '1ms' })
})

test.each([
  ['Allow', [1, 2, 3]],
  ['Forbid', [1]],
  ['Replace', [3]],
])('under %s, Jobs that never end leave those of minutes %j', (concurrencyPolicy, left) => {
  const { fleet, minutes } = start({ concurrencyPolicy }, ['cronJobs'])
  fleet.wait('210s')
  expect(minutes()).toEqual(left)
})

test.each([
  [undefined, [3]],
  [40, [3]],
  [20, []],
])('resumed 30 s late with a starting deadline of %s, it starts %j', (startingDeadlineSeconds, started) => {
  const { fleet, minutes } = start({ suspend: true, startingDeadlineSeconds })
  fleet.wait('210s')
  fleet.apply(cronJob('a', '* * * * *', { suspend: false, startingDeadlineSeconds }))
  fleet.wait('5s')
  expect(minutes()).toEqual(started)
})

test.each([
  ['*/20 9-17 * * mon-fri', 'UTC', '2030-01-04T17:40Z', '2030-01-07T09:00Z'],
  ['0 0 13 * fri', 'UTC', '2030-01-11T00:00Z', '2030-01-13T00:00Z'],
  ['0 0 29 feb *', 'UTC', '2030-01-01T00:00Z', '2032-02-29T00:00Z'],
  ['@weekly', 'Asia/Kathmandu', '2030-01-01T00:00Z', '2030-01-05T18:15Z'],
  ['@every 1h30m', 'UTC', '2030-01-01T00:07Z', '2030-01-01T01:37Z'],
  // On 10 March there is no 2:30, and on 3 November 1:30 comes twice.
  ['30 2 * * *', 'America/New_York', '2030-03-09T07:30Z', '2030-03-11T06:30Z'],
  ['30 1 * * *', 'America/New_York', '2030-11-03T05:30Z', '2030-11-03T06:30Z'],
])('%s in %s, after %s, is next due at %s', (schedule, timeZone, since, next) => {
  const [sinceMs, nextMs] = [Date.parse(since), Date.parse(next)]
  expect(timesOf({ schedule, timeZone }, sinceMs, nextMs - 1)).toEqual({ dueMs: undefined, nextMs })
  expect(timesOf({ schedule, timeZone }, sinceMs, nextMs).dueMs).toBe(nextMs)
})

test('of years of missed times the last is due, and February 30 never is', () => {
  const [sinceMs, nowMs] = [Date.UTC(1999, 0, 1), Date.UTC(2030, 5, 7, 8, 9, 10)]
  const dueMs = nowMs - 10_000
  expect(timesOf({ schedule: '* * * * *' }, sinceMs, nowMs)).toEqual({ dueMs, nextMs: dueMs + 60_000 })
  expect(timesOf({ schedule: '59 3 1 * *' }, sinceMs, nowMs).dueMs).toBe(Date.UTC(2030, 5, 1, 3, 59))
  expect(timesOf({ schedule: '0 0 30 2 *' }, sinceMs, nowMs)).toEqual({ dueMs: undefined, nextMs: Infinity })
})
