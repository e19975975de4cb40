import { expect, it } from 'vitest';
import weights from '../src/model/weights.json';
import { writtenExamples } from './examples';
import { fit } from './fit';
import { readRealText } from './real-text';

it('gives the committed weights and thresholds on the committed cases', () => {
  const written = writtenExamples();
  const { fitted } = fit([...written, ...readRealText(written)]);
  const isSame = JSON.stringify(fitted) === JSON.stringify(weights);
  expect(isSame, 'The weights are stale. Run `npm run fit`.').toBe(true);
}, 120_000);
