# One server with its managed database. See docs/deployment.md.
name: pub-trivia

services:
  server:
    build: ..
    restart: unless-stopped
    environment:
      # A container's own address is of no use to a phone.
      PUB_TRIVIA_PUBLIC_URL: ${PUB_TRIVIA_PUBLIC_URL:?set it to where phones reach this computer, as in http://192.168.1.20:3000}
    ports:
      - "3000:3000"
      - "3443:3443"
    volumes:
      - data:/var/lib/pub-trivia
    ulimits:
      nofile: 65536
    # Time for PostgreSQL's last checkpoint.
    stop_grace_period: 2m

volumes:
  data:
