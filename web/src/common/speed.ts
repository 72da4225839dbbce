import type { Speed } from '../engine/api';

export function chosenSpeed({ value }: HTMLSelectElement): Speed {
  return value === 'auto' || value === 'max' ? value : Number(value);
}
