import fc from 'fast-check'
import { expect, test } from 'vitest'
import { about, causeFirst, fitMessage, isAbout } from '../../../core/placement/api/messages.js'

const name = `${'n'.repeat(250)}end`
const hook = `${'hook.'.repeat(48)}example.com`
const template = JSON.stringify({ spec: { containers: Array(200).fill({ name: 'c', image: 'i' }) } })

test.each([
  [`Deployment.apps "${name}" is invalid: spec.replicas: Required value`, 'spec.replicas: Required value'],
  [
    `Deployment.apps "${name}" is invalid: spec.template: Invalid value: ${template}: field is immutable`,
    'spec.template: Invalid value: field is immutable',
  ],
  [`Deployment.apps "${name}" is invalid: metadata.name: Invalid value: "${name}": too long`, 'too long'],
  [`deployments.apps "${name}" is forbidden: exceeded quota: small`, 'exceeded quota: small'],
  [`admission webhook "${hook}" denied the request: no latest tag`, 'no latest tag'],
  [
    `deployments.apps "${name}" is forbidden: ValidatingAdmissionPolicy '${hook}' with binding '${hook}' denied request: too many`,
    'too many',
  ],
  [
    `Internal error occurred: failed calling webhook "${hook}": failed to call webhook: Post "https://${hook}/x": no endpoints`,
    'no endpoints',
  ],
  [`${'ü'.repeat(20)} ${'long words '.repeat(500)}`, 'ü'.repeat(20)],
])('answer %# keeps its cause and its object, in a fleet of one or of 1,000', (message, cause) => {
  const request = `apply Deployment shop/${name}`
  const whole = causeFirst({ _tag: 'Refused', cluster: 'eu', request, status: 422, reason: '', message })
  for (const maxBytes of [1024, 128]) {
    const fitted = fitMessage(whole, maxBytes)
    expect(Buffer.byteLength(fitted)).toBeLessThanOrEqual(maxBytes)
    expect(fitted.split('(')[0]).toContain(cause)
    expect(fitted).toMatch(/Deployment shop\/nnn.*end\)$/)
  }
  expect(fitMessage(whole, 1024)).toContain(`shop/${name}`)
  expect(whole).not.toMatch(/^(deployment|admission|internal)/i)
})

test('any text is fitted into any room as well-formed text, and fitting it again changes nothing', () => {
  const text = fc.string({ unit: 'binary', size: 'max', maxLength: 150 })
  fc.assert(
    fc.property(text, text, fc.nat(300), (cause, subject, maxBytes) => {
      const fitted = fitMessage(`${cause} (${subject})`, maxBytes)
      expect(Buffer.byteLength(fitted)).toBeLessThanOrEqual(maxBytes)
      expect(fitted.isWellFormed()).toBe(true)
      expect(fitMessage(fitted, maxBytes)).toBe(fitted)
    }),
    { seed: 1 },
  )
})

test('a message tells its subject from others, however far it was cut', () => {
  const stem = fc.stringMatching(/^[a-z]([a-z]\.?){0,120}$/, { size: 'max' })
  fc.assert(
    fc.property(stem, fc.integer({ min: 64, max: 1024 }), (stem, maxBytes) => {
      const subject = `ConfigMap shop/${stem}x`
      const message = fitMessage(about(`rival keeps changing data.${'k'.repeat(200)}`, subject), maxBytes)
      expect(isAbout(message, subject)).toBe(true)
      expect(isAbout(message, subject.slice(0, -1))).toBe(false)
      expect(isAbout(message, `Secret shop/${stem}x`)).toBe(false)
    }),
    { seed: 1, numRuns: 500 },
  )
})
