export { captureExtension } from './capture/capture';
export { placeIn, type Spot } from './read/place';
export { runsOf, type Run } from './read/runs';
