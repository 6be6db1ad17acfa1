import { serve } from 'fleetwright/node'
import { afterAll, it } from 'vitest'
import { expectIntegerAnswers, expectProtobufInteger, type Send } from './integer-answers.js'

const fleet = await serve({ log: () => undefined })
afterAll(() => fleet.close())

const send: Send = async (method, path, body, headers) => {
  const answer = await fetch(fleet.url + path, {
    method,
    body,
    headers: { 'content-type': 'application/json', ...headers },
  })
  return `${answer.status} ${await answer.text()}`
}

it('answers for large integers as a real server does', () => expectIntegerAnswers(send))
it('reads every digit from protobuf', () => expectProtobufInteger(send))
