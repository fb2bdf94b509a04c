release: pipeline db migrate
worker: pipeline worker
web: pipeline web --host 0.0.0.0 --port $PORT
