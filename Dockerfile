# The image of the nightly refresh in docker-compose.yml.
FROM python:3.15-slim
COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home graphrec
USER graphrec
WORKDIR /home/graphrec
CMD ["graphrec", "--help"]
