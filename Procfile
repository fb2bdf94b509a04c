release: pipeline db migrate
worker: pipeline worker
